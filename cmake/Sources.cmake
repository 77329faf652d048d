# Adds the files that match the patterns to a target.
#
# Most of a file's compile time goes to the standard headers and their templates, so the files of one call are
# compiled as one unit, and their private names must differ. -DCMAKE_UNITY_BUILD=OFF compiles them one by one.
function(sgtab_glob_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 glob "" "EXCLUDE" "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${glob_UNPARSED_ARGUMENTS})
  list(REMOVE_ITEM sources "${glob_EXCLUDE}")
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  string(REGEX REPLACE "[^a-z]+" "_" unit "${ARGV1}")
  foreach(source IN LISTS sources)
    # Such a file includes itself once for each vector target, so it stays alone.
    file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target.h")
    if(NOT includes_itself)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    endif()
  endforeach()
endfunction()
