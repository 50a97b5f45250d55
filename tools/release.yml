# The toolchain of tools/release. The sysroot decides the oldest glibc that the programs run on.
channels: [conda-forge]
dependencies:
  - sysroot_linux-64=2.28
  - gxx_impl_linux-64=13
  - clangxx=19
  - lld=19
  - clangdev=19
  - llvmdev=19
  - zlib
  - zstd-static
  - cereal=1.3
  - cli11=2.3
  - fmt=9
  - nlohmann_json=3.11
  - tomlplusplus=3.3
  - cmake
  - ninja
  - python=3.12
  - pip
  - scikit-build-core>=0.10,<0.12
  - auditwheel
  - patchelf
