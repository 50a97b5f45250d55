file(GLOB profiles CONFIGURE_DEPENDS profiles/*.toml)
foreach(profile IN LISTS profiles)
  cmake_path(GET profile STEM LAST_ONLY name)
  kernlint_literal(literal ${profile})
  string(APPEND entries "{\"${name}\", ${literal}},\n")
endforeach()
kernlint_generate(Profiles.inc "${entries}")

kernlint_library(Target Estimate.cpp Features.cpp Profile.cpp Toml.cpp Transactions.cpp
                 USES Core PRIVATE kernlint_toml)
