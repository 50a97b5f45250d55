#pragma once

#include "kernlint/Confirm/Confirm.h"
#include "kernlint/Report/Report.h"

namespace kernlint {

struct Request {
  enum class Command : uint8_t {
    Print,
    Lint,
    Confirm,
    Calibrate,
    Devices,
    Rules,
    Explain,
    Targets
  };
  Command Wanted = Command::Lint;
  /// The text to print, or the rule or target to show.
  std::string Subject;
  RunOptions Run;
  LintOptions Lint;
  ConfirmOptions Confirm;
  std::string Device;
  const Format *Output = nullptr;
  PrintOptions Style;
  /// Empty if no finding fails the run.
  std::optional<Severity> FailOn;
};

/// Throws `Error` on a bad flag or value.
Request parseCommandLine(std::vector<std::string> Words);

} // namespace kernlint
