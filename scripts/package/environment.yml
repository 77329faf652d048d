# What scripts/package.sh builds with. The versions are fixed, so that a rebuild gives the packages that were tested.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - sysroot_linux-64 =2.28
  - gcc =15.3
  - gxx =15.3
  - cmake
  - ninja
  - pkg-config
  - ccache
  - patchelf
  - hdf5-static =1.12.2=nompi_*  # The only one with archives. The shared library loads curl and ssl.
  - zlib
  - tbb-devel =2023.1
  - libboost-headers =1.91
  - libboost-devel  # For its CMake files.
  - libhwy =1.4
  - libdeflate =1.25
  - xxhash =0.8
  - primesieve =12.15
  - cli11 =2.7
  - fmt =12.2
  - nlohmann_json =3.12
  - python =3.12
  - pip
