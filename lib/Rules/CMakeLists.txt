kernlint_library(Judgement Check.cpp Cures.cpp Witnesses.cpp USES Core Target)
