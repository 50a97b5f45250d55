kernlint_library(Host HostTokens.cpp Literals.cpp Pasting.cpp Sieve.cpp Strings.cpp USES Core)
