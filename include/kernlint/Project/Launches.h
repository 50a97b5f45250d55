#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Project/Directives.h"
#include "kernlint/Project/Options.h"

namespace kernlint {

struct CountedLaunch {
  LaunchOptions Launch;
  uint64_t Recorded = 0;
  std::optional<RecordedTime> Time;
};

/// A recording outranks a comment, and that the configuration. Throws `Error` on a configured
/// launch, or contents, that do not fit.
std::vector<CountedLaunch> launchesOf(const KernelDeclaration &Declared, const Variant &Built,
                                      Directives &Comments, const LintOptions &Options);

/// Empty if it was not timed.
std::optional<RecordedTime> timeOf(const RecordedLaunch &Seen);

} // namespace kernlint
