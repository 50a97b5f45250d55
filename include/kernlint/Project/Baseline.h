// Findings that a project has accepted, and what its kernels cost. docs/integrations.md describes
// the file.
#pragma once

#include "kernlint/Core/Result.h"

namespace kernlint {

/// Entries for files that this run did not look at are kept. Throws `Error`.
void writeBaseline(const RunResult &Run, const std::string &Path, Severity Least);

/// Takes the accepted findings out of the run, and remarks on entries that no longer occur. With
/// `MostRegression`, in percent, it adds a finding for each kernel that has become dearer than
/// that. Throws `Error`.
void applyBaseline(RunResult &Run, const std::string &Path, std::optional<double> MostRegression);

} // namespace kernlint
