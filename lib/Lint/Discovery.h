#pragma once

#include <string>
#include <vector>

namespace kernlint {

/// Replaces each folder by the kernel files below it, in sorted order. No file comes twice.
std::vector<std::string> discover(const std::vector<std::string> &Paths);

} // namespace kernlint
