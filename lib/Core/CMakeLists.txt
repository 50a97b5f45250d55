kernlint_library(Core Facts.cpp Files.cpp Interrupt.cpp Launch.cpp Names.cpp Words.cpp Workload.cpp)
