// Runs a kernel before and after a fix, to see whether they do the same.
#pragma once

#include "kernlint/Confirm/Confirm.h"

namespace kernlint {

/// One kernel's text, and what the analysis makes of it under any launch.
struct Contender {
  const SourceFile &File;
  const BuildOptions &Build;
  const Profile &Target;
  LaunchOptions Launch;
  std::function<KernelFacts(const LaunchOptions &)> FactsWith;
};

/// Floats may differ by this share of the larger, or of 1 if both are smaller.
inline constexpr double FloatTolerance = 1e-4;

/// Returns what was shown. Throws `Error` if they differ, or if nothing could be shown.
std::string compareResults(const Contender &Old, const Contender &New, const LaunchChange &Change,
                           const ConfirmOptions &Options);

/// For a kernel that had a race: no two accesses to one of these arrays meet unordered in a trace
/// of the new one. Returns and throws likewise.
std::string showOrdered(const Contender &New, const std::vector<std::string> &Arrays,
                        const ConfirmOptions &Options);

} // namespace kernlint
