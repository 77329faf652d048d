# Everything that builds sgtab and its Python package, without root. See docs/cpp.md.
name: sgtab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - pkg-config
  - hdf5 * nompi_*  # The parallel builds have no C++ API.
  - tbb-devel
  - libboost-devel
  - libhwy
  - libdeflate
  - xxhash
  - primesieve
  - cli11
  - fmt
  - nlohmann_json
  - gtest
  - rapidcheck
  - python >=3.10
  - pip
  - numpy
  - matplotlib-base
