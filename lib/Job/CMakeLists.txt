kernlint_library(Job Job.cpp USES Core PRIVATE cereal::cereal)
