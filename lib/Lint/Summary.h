#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Rules/Check.h"

namespace kernlint {

KernelSummary summarize(const Check &Subject);

/// Joins the lines' arithmetic with their accesses. The text is left to the caller.
std::vector<LineCost> itemize(const Check &Subject,
                              const std::vector<std::pair<SourceRange, Operations>> &Arithmetic);

} // namespace kernlint
