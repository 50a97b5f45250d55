#pragma once

#include "kernlint/Engine/Engine.h"

namespace kernlint {

/// With `Itemize`, it has each line's cost.
KernelSummary summarize(const AnalysedKernel &Subject, const std::string &Case, bool Itemize);

} // namespace kernlint
