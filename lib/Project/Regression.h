// What a baseline keeps of a kernel's cost, and where that has risen since.
#pragma once

#include "kernlint/Core/Result.h"

namespace kernlint {

struct Cost {
  double Seconds = 0;
  std::map<std::string, double> Lines;
  /// Empty in the files of the first release.
  std::string Model;
};

Cost costOf(const KernelSummary &Kernel);

/// Empty unless the kernel has become dearer by more than `Allowed` percent.
std::optional<Finding> regressionOf(const KernelSummary &Kernel, const Cost &Before,
                                    double Allowed);

} // namespace kernlint
