// T1 files hold Python: arithmetic, conditions, and lists made with range. It is turned into C for
// Clang to evaluate, so nothing in such a file is ever run.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace kernlint {

/// Each name's values, in C. Alone a name is a macro; indexed, or in min or max, it is the list.
using PythonNames = std::map<std::string, std::vector<std::string>>;

/// Throws `Error`.
std::string toC(const std::string &Expression, const PythonNames &Names);

/// The values of a list, such as "[2**i for i in range(6)] + [48]". Throws `Error`.
std::vector<std::string> listFromPython(const std::string &Expression);

} // namespace kernlint
