find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# STABLE_ABI acts only in a wheel that asks for it with wheel.py-api.
nanobind_add_module(_native STABLE_ABI NB_SUPPRESS_WARNINGS)
get_target_property(nanobind_library _native LINK_LIBRARIES)
list(FILTER nanobind_library INCLUDE REGEX "^nanobind")
sgtab_glob_sources(_native native/*.cpp)
target_link_libraries(_native PRIVATE sgtab_shared Threads::Threads)
# The library's symbols stay private, whatever else the interpreter has loaded.
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
# Not our code.
set_target_properties(${nanobind_library} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(${nanobind_library} PRIVATE -w)
