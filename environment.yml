# The tools and libraries from conda-forge, for a system whose own are too old, or a user without
# root. The scripts install only the groups that they need. Without a lowest version, conda may
# choose a very old package to avoid a conflict.
name: tourney
channels:
  - conda-forge
  - nodefaults
dependencies:
  # group: build
  - binutils
  - gcc>=12
  - gxx>=12
  - sysroot_linux-64=2.28  # the oldest glibc that the result runs on
  - cmake>=3.22
  - ninja
  - pkg-config
  - cereal>=1.3.2
  - cli11>=2.1
  - cpp-httplib>=0.11
  - eigen
  - fmt>=9.1
  - libarchive>=3.6
  - libboost-headers>=1.81
  - libseccomp>=2.5
  - libsodium>=1.0.18
  - nlohmann_json>=3.11
  - pugixml>=1.13
  - sqlite>=3.40
  - tomlplusplus>=3.3
  - yaml-cpp>=0.7
  - zstd>=1.5
  - nodejs>=18  # its npm gets Chart.js, which conda-forge does not have
  - python>=3.11

  # group: test
  - gtest>=1.12
  - git
  - make
  - pytest>=7
  - pytest-xdist>=3
  - selenium>=4.8

  # group: bench
  - optuna>=3

  # group: languages
  - openjdk>=17
  - rust>=1.63

  # group: archive
  - patchelf>=0.17

  # group: clang
  - clangxx>=14
