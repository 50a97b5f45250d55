// The commands that set versions of a kernel against each other.
#include "Commands.h"

#include "kernlint/Compare/Compare.h"
#include "kernlint/Core/Error.h"
#include "kernlint/System/Interrupt.h"
#include "kernlint/System/Streams.h"

#include <algorithm>

namespace kernlint {
namespace {

/// On a terminal's last line, until this goes.
class ProgressBar {
public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar &) = delete;
  ~ProgressBar() { write(""); }

  void show(const char *Doing, size_t Done, size_t Total) const {
    constexpr size_t Width = 30;
    write(fmt::format("{} [{:<{}}] {} of {}", Doing, std::string(Width * Done / Total, '#'), Width,
                      Done, Total));
  }

private:
  void write(const std::string &Line) const {
    if (Shown)
      std::fputs(("\r\x1b[K" + Line).c_str(), stderr);
  }

  const bool Shown = errorsGoToTerminal();
};

/// A device or an output file that is amiss is told before the work, and not after it.
void prepare(Invocation &Wanted, bool Measures) {
  requireOutput(Wanted);
  if (Measures)
    Wanted.Runs.On = pickDevice(Wanted.Device);
}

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
  prepare(Wanted, Wanted.Measure);
  const Comparison Result = compare(Wanted.Run, Wanted.Lint, Wanted.Runs);
  deliver(Wanted.PrintComparison(Result), Wanted);
  ExitStatus Status = Clean;
  for (const KernelChange &Each : Result.Kernels)
    Status = std::max(Status, statusOf(Each, Wanted.MostRegression));
  return Status;
}

ExitStatus runTune(Invocation Wanted) {
  prepare(Wanted, Wanted.Search.Measure > 0);
  catchInterrupts();
  const Tuning Result = [&] {
    const ProgressBar Bar;
    return tune(Wanted.Run, Wanted.Lint, Wanted.Search, Wanted.Runs,
                std::bind_front(&ProgressBar::show, &Bar));
  }();
  deliver(Wanted.PrintTuning(Result), Wanted);
  if (!interrupted() && !Result.Ranked.empty())
    return Result.Disagree ? Findings : Clean;
  complain(interrupted() ? Interrupted
                         : "every configuration was rejected; of the first, " +
                               Result.Rejected.front().Reason);
  return Failure;
}

} // namespace kernlint
