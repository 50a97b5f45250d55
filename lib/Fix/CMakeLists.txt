kernlint_library(Fix Diff.cpp Fixer.cpp USES Confirm PRIVATE cereal::cereal kernlint_dtl)
# dtl 1.20 has a member that cannot compile, which Clang notices unless it waits for a use.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set_source_files_properties(Diff.cpp PROPERTIES COMPILE_OPTIONS
                              "-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20")
endif()
