#pragma once

#include "kernlint/Engine/Engine.h"

#include <span>

namespace kernlint {

/// With `Itemize`, it has each line's cost.
KernelSummary summarize(const AnalysedKernel &Subject, const std::string &Case, bool Itemize);

/// Adds to its steps the cures of the findings that none covers, and puts the best first.
void addCures(KernelSummary &Summary, std::span<const Finding> Findings);

} // namespace kernlint
