// Evidence from a GPU's clock. A CPU's time says nothing about a GPU, so these are never used
// there.
#pragma once

#include "kernlint/Core/Claim.h"
#include "kernlint/Core/Workload.h"
#include "kernlint/Job/Job.h"

namespace kernlint {

/// How much larger a launch is made, to see whether the device had room for it.
inline constexpr int64_t Enlargement = 4;

/// `Empty` is an empty kernel of the same launch.
Confirmation judgeAgainstEmpty(const Claim &Said, const StepResult &Own, const StepResult &Empty);

/// `Larger` has `Enlargement` times the groups, and does `Work` times as much.
Confirmation judgeAgainstLarger(const StepResult &Own, const StepResult &Larger, double Work);

/// For a kernel that would turn more groups away. `Smaller` has one in `Enlargement` of them.
Confirmation judgeAgainstSmaller(const StepResult &Own, const StepResult &Smaller);

/// The groups that share the heaviest part of the work.
double busyGroups(const Workload &Work);

} // namespace kernlint
