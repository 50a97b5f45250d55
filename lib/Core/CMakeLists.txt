kernlint_library(Core Facts.cpp Files.cpp Launch.cpp Names.cpp Words.cpp Workload.cpp)
