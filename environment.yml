# Builds Assay without root: see docs/install.md. It has no CUDA toolkit, and uses the machine's.
name: assay
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - libboost-devel
  - eigen
  - benchmark
  - fmt
  - nlohmann_json
  - tomlplusplus
  - minizip
  - fftw
  - liblapacke
  - openblas  # Has lapacke.h.
  - gtest
  - gmock
