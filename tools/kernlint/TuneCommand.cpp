#include "Commands.h"

#include "kernlint/System/Interrupt.h"
#include "kernlint/System/Streams.h"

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

} // namespace

ExitStatus runTune(Invocation Wanted) {
  prepareContest(Wanted, Wanted.Search.Measure > 0);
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
