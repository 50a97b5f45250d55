#pragma once

#include "kernlint/Fix/Fixer.h"
#include "kernlint/Report/Report.h"
#include "kernlint/Tune/Tune.h"

namespace kernlint {

struct Invocation {
  enum class Command : uint8_t {
    Print,
    Check,
    Report,
    Confirm,
    Fix,
    Compare,
    Tune,
    Record,
    Calibrate,
    Lsp,
    Init,
    Devices,
    Rules,
    Explain,
    Targets
  };
  Command Wanted = Command::Check;
  /// The text to print, or the rule or target to show.
  std::string Subject;
  RunOptions Run;
  LintOptions Lint;
  std::vector<std::string> TargetNames;
  DeviceOptions Runs;
  /// Confirm kernels that have no finding, too.
  bool All = false;
  FixOptions Fixing;
  /// Print a patch, and change no file.
  bool Diff = false;
  std::string Device;
  /// Time both sides of a comparison.
  bool Measure = false;
  TuneOptions Search;
  std::string (*PrintComparison)(const Comparison &) = nullptr;
  std::string (*PrintTuning)(const Tuning &) = nullptr;
  /// The host program to record, with its arguments.
  std::vector<std::string> Program;
  bool KeepContents = false;
  unsigned ContentMegabytes = 256;
  const Format *Printer = nullptr;
  PrintOptions Style;
  /// Empty for standard output.
  std::string Output;
  /// Empty if no finding fails the run.
  std::optional<Severity> FailOn;
  bool FailOnLimits = false;
  std::string Baseline;
  std::string NewBaseline;
  std::optional<double> MostRegression;
};

/// Throws `Error` on a bad flag or value.
Invocation parseCommandLine(std::vector<std::string> Words);

} // namespace kernlint
