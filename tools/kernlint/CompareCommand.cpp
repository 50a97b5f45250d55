#include "Commands.h"

#include "kernlint/Compare/Compare.h"

#include <algorithm>

namespace kernlint {
namespace {

ExitStatus statusOf(const KernelChange &Change, std::optional<double> MostRegression) {
  const std::optional<std::array<Lap, 2>> &Laps = Change.Measured;
  if (Laps && !(Laps->front().Time && Laps->back().Time))
    return Failure;
  if (MostRegression && !Change.Doubt.empty())
    return Failure;
  const bool Dearer = MostRegression && 1 / Change.gain().value_or(1) > 1 + *MostRegression / 100;
  return Dearer || (Laps && !Laps->back().DiffersAt.empty()) ? Findings : Clean;
}

} // namespace

ExitStatus runCompare(Invocation Wanted) {
  prepareContest(Wanted, Wanted.Measure);
  const Comparison Result = compare(Wanted.Run, Wanted.Lint, Wanted.Runs);
  deliver(Wanted.PrintComparison(Result), Wanted);
  ExitStatus Status = Clean;
  for (const KernelChange &Each : Result.Kernels)
    Status = std::max(Status, statusOf(Each, Wanted.MostRegression));
  return Status;
}

} // namespace kernlint
