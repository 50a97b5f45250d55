#include "CommandLine.h"
#include "Listings.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Interrupt.h"
#include "kernlint/Report/Terminal.h"

#include <algorithm>
#include <cstring>

namespace kernlint {
namespace {

enum ExitStatus : uint8_t { Clean, Findings, Failure };

void print(std::string_view Text) {
  if (std::fwrite(Text.data(), 1, Text.size(), stdout) != Text.size() || std::fflush(stdout) != 0)
    throw Error("cannot write the results: {}", std::strerror(errno));
}

void complain(const std::string &Message) {
  std::fputs(("kernlint: " + inert(Message) + "\n").c_str(), stderr);
}

ExitStatus lintAndPrint(const Request &Wanted) {
  const RunResult Result = lint(Wanted.Run, Wanted.Lint);
  print(Wanted.Output->Print(Result, Wanted.Style));
  bool Failed = false;
  for (const FileResult &File : Result.Files) {
    if (File.Status == FileStatus::Failed) {
      complain(fmt::format("{}: {}", File.Path, File.Reason));
      Failed = true;
    }
  }
  const bool Found = std::ranges::any_of(Result.Findings, [&](const Finding &Each) {
    const bool Refuted = Each.Confirmed && Each.Confirmed->Is == Verdict::Refuted;
    return Wanted.FailOn && Each.Level >= *Wanted.FailOn && !Refuted;
  });
  return Failed ? Failure : Found ? Findings : Clean;
}

ExitStatus confirmAndPrint(Request Wanted) {
  ConfirmOptions &Options = Wanted.Confirm;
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
  Wanted.Lint.Inspect = [&](const LintedKernel &Subject) { confirm(Subject, Options); };
  const ExitStatus Status = lintAndPrint(Wanted);
  if (Options.On && !interrupted())
    return Status;
  complain(Options.On ? "interrupted, so the results are incomplete" : Options.Absence);
  return Failure;
}

ExitStatus run(const Request &Wanted) {
  switch (Wanted.Wanted) {
  case Request::Command::Lint:
    return lintAndPrint(Wanted);
  case Request::Command::Confirm:
    return confirmAndPrint(Wanted);
  case Request::Command::Calibrate:
    catchInterrupts();
    print(toToml(calibrate(pickDevice(Wanted.Device), complain)));
    break;
  case Request::Command::Devices:
    print(tabulate(listDevices()));
    break;
  case Request::Command::Print:
    print(Wanted.Subject);
    break;
  case Request::Command::Rules:
    print(listRules());
    break;
  case Request::Command::Explain:
    print(ruleNamed(Wanted.Subject).Page);
    break;
  case Request::Command::Targets:
    print(Wanted.Subject.empty() ? listTargets() : toToml(loadProfile(Wanted.Subject)));
    break;
  }
  return Clean;
}

} // namespace
} // namespace kernlint

int main(int Count, char **Words) {
  try {
    return kernlint::run(kernlint::parseCommandLine({Words + 1, Words + Count}));
  } catch (const std::exception &Failure) {
    kernlint::complain(Failure.what());
    return kernlint::Failure;
  }
}
