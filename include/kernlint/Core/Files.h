#pragma once

#include <string>

namespace kernlint {

/// Throws `Error` if the path is not a readable regular file.
std::string readFile(const std::string &Path);

std::string readStandardInput();

} // namespace kernlint
