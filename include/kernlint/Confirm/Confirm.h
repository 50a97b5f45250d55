// Runs kernels, and says of each finding whether the run showed it.
#pragma once

#include "kernlint/Device/Devices.h"
#include "kernlint/Review/FileReview.h"

namespace kernlint {

/// Adds a verdict to each finding, and what was measured to the summary. With `All`, a kernel that
/// has no finding is run too.
void confirm(Engine &Analyser, JudgedKernel &Subject, const DeviceOptions &Options,
             bool All = false);

/// The same for each kernel of each file. The options must ask for summaries.
RunResult confirm(const RunOptions &Run, const LintOptions &Options, const DeviceOptions &Runs,
                  bool All);

} // namespace kernlint
