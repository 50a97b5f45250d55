// C expressions over the macros of a space.
#pragma once

#include "kernlint/Core/Launch.h"
#include "kernlint/Tune/Space.h"

namespace kernlint {

std::vector<std::string> identifiersIn(const std::string &Code);

/// With each of these names replaced by its value in brackets.
std::string pasted(const std::string &Code, const Setting &Values);

/// Of expressions that need no file, in a process of their own. Throws `Error`.
std::vector<Scalar> evaluateAlone(const std::vector<std::string> &Expressions);

bool isTrue(const Scalar &Value);

} // namespace kernlint
