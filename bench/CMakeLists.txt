find_package(benchmark REQUIRED)
find_package(Boost 1.74 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sgtab_bench ${sources})
target_include_directories(sgtab_bench PRIVATE ../engine/src)
target_link_libraries(sgtab_bench PRIVATE sgtab_commands Boost::headers benchmark::benchmark)

if(SGTAB_TESTS)
  # Only the checks matter here, not the times.
  add_test(NAME Bench.MexImplementationsAgree COMMAND sgtab_bench --benchmark_filter=^mex/ --benchmark_min_time=0)
endif()
