#include "Commands.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Project/Baseline.h"
#include "kernlint/Report/Terminal.h"
#include "kernlint/System/Files.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace kernlint {

void print(std::string_view Text) {
  if (std::fwrite(Text.data(), 1, Text.size(), stdout) != Text.size() || std::fflush(stdout) != 0)
    throw Error("cannot write the results: {}", std::strerror(errno));
}

void complain(const std::string &Message) {
  std::fputs(("kernlint: " + inert(Message) + "\n").c_str(), stderr);
}

void deliver(const std::string &Text, const Invocation &Wanted) {
  Wanted.Output.empty() ? print(Text) : writeFile(Wanted.Output, Text);
}

void requireOutput(const Invocation &Wanted) {
  if (!Wanted.Output.empty() && !canWrite(Wanted.Output))
    throw Error("cannot write '{}'", Wanted.Output);
}

void takeDevice(Invocation &Wanted) {
  Wanted.Runs.On = pickDevice(Wanted.Device);
  // Two kernels on one GPU would spoil each other's times.
  if (Wanted.Runs.On->Info.IsGpu)
    Wanted.Run.Jobs = 1;
}

void prepareContest(Invocation &Wanted, bool Measures) {
  requireOutput(Wanted);
  if (Measures)
    Wanted.Runs.On = pickDevice(Wanted.Device);
}

ExitStatus conclude(RunResult Result, const Invocation &Wanted) {
  if (!Wanted.NewBaseline.empty())
    writeBaseline(Result, Wanted.NewBaseline,
                  Wanted.FailOn == Severity::Note ? Severity::Note : Severity::Warning);
  if (const std::string Baseline = Wanted.Baseline + Wanted.NewBaseline; !Baseline.empty())
    applyBaseline(Result, Baseline, Wanted.MostRegression);
  deliver(Wanted.Printer->Print(Result, Wanted.Style), Wanted);
  return statusOf(Result, Wanted);
}

ExitStatus statusOf(const RunResult &Result, const Invocation &Wanted) {
  bool Failed = false;
  for (const FileResult &File : Result.Files) {
    if (File.Status == FileStatus::Failed && !File.Accepted) {
      complain(fmt::format("{}: {}", File.Path, File.Reason));
      Failed = true;
    }
  }
  const bool Found = std::ranges::any_of(Result.Findings, [&](const Finding &Each) {
    const bool Refuted = Each.Confirmed && Each.Confirmed->Is == Verdict::Refuted;
    return Wanted.FailOn && Each.Level >= *Wanted.FailOn && !Refuted;
  });
  const bool Limited =
      Wanted.FailOnLimits && std::ranges::any_of(Result.Files, [](const FileResult &File) {
        return !File.Limits.empty();
      });
  return Failed ? Failure : Found || Limited ? Findings : Clean;
}

} // namespace kernlint
