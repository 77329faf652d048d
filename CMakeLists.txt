cmake_minimum_required(VERSION 3.25)
project(sgtab VERSION 0.1.0 DESCRIPTION "Sprague-Grundy tables for heap games" LANGUAGES C CXX)

option(SGTAB_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SGTAB_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SGTAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# No -march=native: vector code is chosen at run time, so one binary serves a mixed cluster.
add_compile_options(-Wall -Wextra -Wshadow)
# g++ 12 sees overlaps inside std::string that aren't there.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
add_link_options(LINKER:--as-needed)
if(SGTAB_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(fmt REQUIRED)
if(SGTAB_TESTS)
  enable_testing()
endif()

add_subdirectory(engine)
add_subdirectory(tools)
if(SGTAB_BENCHMARKS)
  add_subdirectory(bench)
endif()
