#include "Commands.h"
#include "Listings.h"

#include "kernlint/Core/Interrupt.h"
#include "kernlint/Server/Server.h"

namespace kernlint {
namespace {

int run(const Request &Wanted) {
  switch (Wanted.Wanted) {
  case Request::Command::Check:
  case Request::Command::Report:
    return conclude(lint(Wanted.Run, Wanted.Lint), Wanted);
  case Request::Command::Confirm:
    return runConfirm(Wanted);
  case Request::Command::Fix:
    return runFix(Wanted);
  case Request::Command::Record:
    return runRecord(Wanted);
  case Request::Command::Init:
    return runInit(Wanted);
  case Request::Command::Lsp:
    return serve(Wanted.Run, Wanted.Lint);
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
