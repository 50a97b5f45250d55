// What would make a kernel faster, priced.
#pragma once

#include "kernlint/Engine/Engine.h"

namespace kernlint {

/// A step has to be estimated to gain this much.
inline constexpr double WorthAStep = 1.2;

/// Puts the best local size and the steps into the summary.
void advise(KernelSummary &Summary, const AnalysedKernel &Subject);

/// Then: adds the cures of those findings on speed that no step covers, and puts the best first.
void addCures(KernelSummary &Summary, std::span<const Finding> Findings);

} // namespace kernlint
