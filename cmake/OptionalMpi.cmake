# Finds MPI, or says that the build goes without it. Even an optional find_package(MPI) ends the configure step if a
# compiler wrapper names headers that aren't installed, so a process of its own tries it first.
set(MPI_CXX_SKIP_MPICXX ON)

block(PROPAGATE mpi_probe_status mpi_probe_log)
  # The probe must find the MPI that this build would.
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX
       "^MPI(EXEC)?_|^CMAKE_(CXX_COMPILER|CXX_FLAGS|EXE_LINKER_FLAGS|MAKE_PROGRAM|PREFIX_PATH|SYSROOT|TOOLCHAIN_FILE)$")
  foreach(name IN LISTS names)
    string(REPLACE ";" "\\;" value "${${name}}")
    list(APPEND settings "-D${name}=${value}")
  endforeach()
  set(mpi_probe_log ${CMAKE_CURRENT_BINARY_DIR}/mpi-probe.log)
  execute_process(
    COMMAND ${CMAKE_COMMAND} --fresh -G ${CMAKE_GENERATOR} ${settings}
            -S ${CMAKE_CURRENT_LIST_DIR}/mpi-probe -B ${CMAKE_CURRENT_BINARY_DIR}/mpi-probe
    RESULT_VARIABLE mpi_probe_status OUTPUT_FILE ${mpi_probe_log} ERROR_FILE ${mpi_probe_log})
endblock()

if(mpi_probe_status EQUAL 0)
  find_package(MPI COMPONENTS CXX)
else()
  message(STATUS "No working MPI, so the program will refuse --mpi. ${mpi_probe_log} says why")
endif()
