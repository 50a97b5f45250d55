kernlint_library(Core Facts.cpp Files.cpp Finding.cpp Fix.cpp Interrupt.cpp Launch.cpp Lines.cpp Names.cpp SourceFile.cpp
                 Words.cpp Workload.cpp)
