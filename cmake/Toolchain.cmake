# Read before project(). The tests are run with Clang 19 and its linker, so those are the default.
# For a wheel, CXX only says what Python was built with.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT CMAKE_TOOLCHAIN_FILE AND (SKBUILD OR NOT DEFINED ENV{CXX}))
  find_program(CLANG_C clang-19)
  find_program(CLANG_CXX clang++-19)
  find_program(LLD ld.lld-19)
  if(CLANG_C AND CLANG_CXX)
    set(CMAKE_C_COMPILER ${CLANG_C})
    set(CMAKE_CXX_COMPILER ${CLANG_CXX})
    if(LLD)
      set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld-19)
    endif()
  endif()
endif()

# With relative paths and one locale, a wheel or a hook that is built from another checkout finds the
# same entries.
find_program(CCACHE ccache)
if(CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env -u LC_ALL -u LC_CTYPE -u LC_MESSAGES LANG=C.UTF-8
                                  CCACHE_BASEDIR=${CMAKE_CURRENT_SOURCE_DIR} CCACHE_DEPEND=1
                                  CCACHE_PCH_EXTSUM=1
                                  CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_ctime,include_file_mtime
                                  ${CCACHE})
endif()
