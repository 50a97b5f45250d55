#pragma once

#include "kernlint/Core/Contests.h"

namespace kernlint {

/// Pairs the kernels of two files, and their lines and findings.
std::vector<KernelChange> changesBetween(const FileResult &Old, const FileResult &New);

} // namespace kernlint
