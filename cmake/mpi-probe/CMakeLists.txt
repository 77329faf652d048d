# Configures only if MPI works. See ../OptionalMpi.cmake.
cmake_minimum_required(VERSION 3.25)
project(mpi_probe LANGUAGES CXX)
find_package(MPI REQUIRED COMPONENTS CXX)
