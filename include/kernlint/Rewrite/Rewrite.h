// From a finding's plan to edits of the author's source.
#pragma once

#include "kernlint/Frontend/Program.h"

namespace kernlint {

/// Gives each finding a remedy, where the source shows that its plan's preconditions hold.
void offerFixes(std::vector<Finding> &Findings, const KernelFacts &Facts, const Program &Compiled,
                const SourceFile &File);

} // namespace kernlint
