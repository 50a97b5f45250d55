#pragma once

#include "kernlint/Project/Directives.h"
#include "kernlint/Project/Options.h"

namespace kernlint {

struct CountedLaunch {
  LaunchOptions Launch;
  uint64_t Recorded = 0;
};

/// A recording outranks a comment, and that the configuration. Throws `Error` on a configured
/// launch that does not fit.
std::vector<CountedLaunch> launchesOf(const KernelDeclaration &Declared, const Variant &Built,
                                      Directives &Comments, const LintOptions &Options);

} // namespace kernlint
