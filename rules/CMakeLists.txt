# Each folder is one rule: Rule.cpp defines it under the folder's name in CamelCase, and README.md
# is its page.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */Rule.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH id)
  string(REPLACE "-" ";" words ${id})
  set(name "")
  foreach(word IN LISTS words)
    string(SUBSTRING ${word} 0 1 initial)
    string(SUBSTRING ${word} 1 -1 rest)
    string(TOUPPER ${initial} initial)
    string(APPEND name ${initial}${rest})
  endforeach()
  kernlint_literal(page ${CMAKE_CURRENT_SOURCE_DIR}/${id}/README.md)
  string(APPEND entries "RULE(${name}, \"${id}\", ${page})\n")
endforeach()
kernlint_generate(Rules.inc "${entries}")

kernlint_library(Rules Registry.cpp ${sources} USES Judgement)
# A folder holds one file here, so there is nothing to join.
set_target_properties(kernlintRules PROPERTIES UNITY_BUILD OFF)
