# Sets SGTAB_PACKS_RELOCATIONS if a program linked with -z pack-relative-relocs can start, which takes glibc 2.36.
# The headers decide and not a trial run, because a sysroot's glibc may be older than this machine's.
include(CheckCXXSourceCompiles)

block()
  # A linker that doesn't know the keyword only warns.
  set(CMAKE_REQUIRED_LINK_OPTIONS LINKER:--fatal-warnings LINKER:-z,pack-relative-relocs)
  check_cxx_source_compiles([[
    #include <features.h>
    static_assert(__GLIBC_PREREQ(2, 36));
    int main() {}
  ]] SGTAB_PACKS_RELOCATIONS)
endblock()
