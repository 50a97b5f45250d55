#pragma once

#include "kernlint/Core/Result.h"

namespace kernlint {

/// The report on a kernel with this body, on an H100, for 8 groups of 64. The body can use the
/// buffers `a` (float), `index` (int) and `tile` (local float), `gid`, `lid`, and `n`, which is
/// 100.
KernelSummary analyse(const std::string &Body, const std::string &Helpers = "");

/// Its one access to `a` or `tile`.
AccessSummary accessIn(const std::string &Body, const std::string &Helpers = "");

} // namespace kernlint
