# The toolchain file of tools/release. It looks only in the environment that tools/release.yml describes,
# so that nothing of this system's newer glibc gets in.
set(tools $ENV{KERNLINT_TOOLCHAIN})
set(CMAKE_C_COMPILER ${tools}/bin/clang)
set(CMAKE_CXX_COMPILER ${tools}/bin/clang++)
set(CMAKE_SYSROOT ${tools}/x86_64-conda-linux-gnu/sysroot)
set(CMAKE_PREFIX_PATH ${tools})
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
set(CMAKE_PROGRAM_PATH ${tools}/bin)
set(CMAKE_SKIP_RPATH ON)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -pthread")
set(CMAKE_MODULE_LINKER_FLAGS_INIT "-fuse-ld=lld -pthread")
# Bitcode for the GPU, so the system's will do.
set(DEVICE_LIBRARY_DIR /usr/lib/x86_64-linux-gnu/amdgcn/bitcode)
