find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# A library of its own, so that the benchmarks can run the judges in process.
file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp judge/*.cpp)
list(FILTER sources EXCLUDE REGEX "main.cpp$")
add_library(sgtab_commands STATIC ${sources})
target_include_directories(sgtab_commands PUBLIC .)
target_link_libraries(sgtab_commands PUBLIC sgtab::sgtab fmt::fmt PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(sgtab cli/main.cpp)
target_link_libraries(sgtab PRIVATE sgtab_commands)
