#pragma once

#include "kernlint/Core/Result.h"

#include <span>

namespace kernlint {

/// Adds to its steps the cures of the findings that none covers, and puts the best first.
void addCures(KernelSummary &Summary, std::span<const Finding> Findings);

} // namespace kernlint
