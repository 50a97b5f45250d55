#include "Commands.h"

#include "kernlint/Confirm/Confirm.h"
#include "kernlint/Core/Error.h"
#include "kernlint/System/Interrupt.h"

namespace kernlint {

ExitStatus runConfirm(Invocation Wanted) {
  DeviceOptions &Options = Wanted.Runs;
  catchInterrupts();
  try {
    takeDevice(Wanted);
  } catch (const Error &Absent) {
    if (!Wanted.Device.empty())
      throw;
    Options.Absence = Absent.what();
  }
  const ExitStatus Status = conclude(confirm(Wanted.Run, Wanted.Lint, Options, Wanted.All), Wanted);
  if (Options.On && !interrupted())
    return Status;
  complain(Options.On ? Interrupted : Options.Absence);
  return Failure;
}

} // namespace kernlint
