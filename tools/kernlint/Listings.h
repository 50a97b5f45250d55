// The offline help.
#pragma once

#include <string>

namespace kernlint {

std::string listRules();
std::string listTargets();

} // namespace kernlint
