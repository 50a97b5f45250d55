kernlint_library(Lint Discovery.cpp Lint.cpp LintFile.cpp Selection.cpp Summary.cpp Wire.cpp
                 Workers.cpp USES Analysis Rules PRIVATE cereal::cereal kernlint_llvm)
