cmake_minimum_required(VERSION 3.25)
project(sgtab VERSION 0.1.2 DESCRIPTION "Sprague-Grundy tables for heap games" LANGUAGES C CXX)

option(SGTAB_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SGTAB_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SGTAB_MPI "Build the module for --mpi, if a working MPI is found" ON)
option(SGTAB_PYTHON "Build the Python module; pip sets this" OFF)
option(SGTAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON) # See cmake/Sources.cmake.
endif()
set(CMAKE_OPTIMIZE_DEPENDENCIES ON) # Else make compiles one library after another.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # For libraries from conda or a cluster's modules.

# No -march=native: vector code is chosen at run time, so one binary serves a mixed cluster.
add_compile_options(-Wall -Wextra -Wshadow)
# g++ 12 sees overlaps inside std::string that aren't there.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(CMAKE_UNITY_BUILD)
  # g++ takes the files of a unit for headers.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
add_link_options(LINKER:--as-needed)
if(SGTAB_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

include_directories(common)
include(cmake/Sources.cmake)
find_package(fmt REQUIRED)
if(SGTAB_TESTS)
  enable_testing()
endif()

add_subdirectory(engine)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tools)
else()
  add_subdirectory(tools EXCLUDE_FROM_ALL)
endif()
if(SGTAB_SANITIZE AND SGTAB_TESTS)
  # These run little and compile slowly.
  set_property(TARGET sgtab_commands sgtab_tests APPEND PROPERTY COMPILE_OPTIONS -Og)
endif()
if(SGTAB_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(SGTAB_PYTHON)
  add_subdirectory(tools/python)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
