#include "Commands.h"

#include "kernlint/Confirm/Confirm.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Lint/Init.h"
#include "kernlint/Lint/Lint.h"
#include "kernlint/Project/Baseline.h"
#include "kernlint/Report/Terminal.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Interrupt.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

namespace kernlint {

void print(std::string_view Text) {
  if (std::fwrite(Text.data(), 1, Text.size(), stdout) != Text.size() || std::fflush(stdout) != 0)
    throw Error("cannot write the results: {}", std::strerror(errno));
}

void complain(const std::string &Message) {
  std::fputs(("kernlint: " + inert(Message) + "\n").c_str(), stderr);
}

ExitStatus conclude(RunResult Result, const Invocation &Wanted) {
  if (!Wanted.NewBaseline.empty())
    writeBaseline(Result, Wanted.NewBaseline,
                  Wanted.FailOn == Severity::Note ? Severity::Note : Severity::Warning);
  if (const std::string Baseline = Wanted.Baseline + Wanted.NewBaseline; !Baseline.empty())
    applyBaseline(Result, Baseline, Wanted.MostRegression);
  const std::string Text = Wanted.Printer->Print(Result, Wanted.Style);
  Wanted.Output.empty() ? print(Text) : writeFile(Wanted.Output, Text);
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

ExitStatus runConfirm(Invocation Wanted) {
  DeviceOptions &Options = Wanted.Runs;
  catchInterrupts();
  try {
    Options.On = pickDevice(Wanted.Device);
  } catch (const Error &Absent) {
    if (!Wanted.Device.empty())
      throw;
    Options.Absence = Absent.what();
  }
  // Two kernels on one GPU would spoil each other's times.
  if (Options.On && Options.On->Info.IsGpu)
    Wanted.Run.Jobs = 1;
  const ExitStatus Status = conclude(confirm(Wanted.Run, Wanted.Lint, Options, Wanted.All), Wanted);
  if (Options.On && !interrupted())
    return Status;
  complain(Options.On ? "interrupted, so the results are incomplete" : Options.Absence);
  return Failure;
}

ExitStatus runInit(const Invocation &Wanted) {
  const std::string Path = ".kernlint.toml";
  if (std::filesystem::exists(Path) ||
      (std::filesystem::exists("pyproject.toml") &&
       readFile("pyproject.toml").find("tool.kernlint") != std::string::npos))
    throw Error("this folder has a configuration already, which is left as it is");
  const auto [Text, Result] = draftConfig(Wanted.Run, Wanted.Lint, Wanted.TargetNames);
  writeFile(Path, Text);
  print(fmt::format("{}\nwrote {}; {}\n", summaryOf(Result), Path,
                    Wanted.Run.Launches.empty() ? "its comments mark what only you can fill in"
                                                : "with it, 'kernlint .' needs no recording"));
  return Clean;
}

} // namespace kernlint
