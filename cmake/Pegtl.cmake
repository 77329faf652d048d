# conda-forge has no PEGTL. It is only headers, so where none is installed, Debian's source archive serves.
include(FetchContent)
set(pegtl_archive debian/pool/main/t/tao-pegtl/tao-pegtl_3.2.7.orig.tar.gz)
if(NOT CMAKE_SYSROOT AND NOT /usr/include IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  # A compiler that brings its own system headers, as conda's does, would not see the host's PEGTL.
  set(pegtl_places NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
endif()
FetchContent_Declare(pegtl
  URL http://deb.debian.org/${pegtl_archive} http://archive.debian.org/${pegtl_archive}
  URL_HASH SHA256=15165db7a5631d78ca7be2ea9653dd6e6e49018971ccde691110fb256b8a3148
  DOWNLOAD_EXTRACT_TIMESTAMP ON
  SOURCE_SUBDIR include # Which has no CMake file, and so adds nothing to an install.
  FIND_PACKAGE_ARGS 3.2 ${pegtl_places})
FetchContent_MakeAvailable(pegtl)
if(NOT TARGET taocpp::pegtl)
  add_library(taocpp::pegtl INTERFACE IMPORTED)
  target_include_directories(taocpp::pegtl INTERFACE ${pegtl_SOURCE_DIR}/include)
endif()
