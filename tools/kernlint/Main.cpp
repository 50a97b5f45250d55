#include "Commands.h"
#include "Listings.h"

#include "kernlint/Lint/Lint.h"
#include "kernlint/Server/Server.h"
#include "kernlint/System/Interrupt.h"

namespace kernlint {
namespace {

Invocation understand(const std::vector<std::string> &Words) {
  try {
    return parseCommandLine(Words);
  } catch (const std::exception &) {
    returnPipedInput(Words);
    throw;
  }
}

int run(const Invocation &Wanted) {
  switch (Wanted.Wanted) {
  case Invocation::Command::Check:
  case Invocation::Command::Report:
    return conclude(lint(Wanted.Run, Wanted.Lint), Wanted);
  case Invocation::Command::Confirm:
    return runConfirm(Wanted);
  case Invocation::Command::Fix:
    return runFix(Wanted);
  case Invocation::Command::Compare:
    return runCompare(Wanted);
  case Invocation::Command::Tune:
    return runTune(Wanted);
  case Invocation::Command::Record:
    return runRecord(Wanted);
  case Invocation::Command::Init:
    return runInit(Wanted);
  case Invocation::Command::Lsp:
    return serve(Wanted.Run, Wanted.Lint);
  case Invocation::Command::Calibrate:
    catchInterrupts();
    print(toToml(calibrate(pickDevice(Wanted.Device), complain)));
    break;
  case Invocation::Command::Devices:
    print(tabulate(listDevices()));
    break;
  case Invocation::Command::Print:
    print(Wanted.Subject);
    break;
  case Invocation::Command::Rules:
    print(listRules());
    break;
  case Invocation::Command::Explain:
    print(ruleNamed(Wanted.Subject).Page);
    break;
  case Invocation::Command::Targets:
    print(Wanted.Subject.empty() ? listTargets() : toToml(loadProfile(Wanted.Subject)));
    break;
  }
  return Clean;
}

} // namespace
} // namespace kernlint

int main(int Count, char **Words) {
  int Status = kernlint::Failure;
  try {
    Status = kernlint::run(kernlint::understand({Words + 1, Words + Count}));
  } catch (const std::exception &Failure) {
    kernlint::complain(Failure.what());
  }
  // Destroying LLVM's thousands of options would take a twentieth of a small file's time.
  std::fflush(nullptr);
  std::_Exit(Status);
}
