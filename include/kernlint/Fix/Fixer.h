// Applies fixes, and keeps only those that hold up.
#pragma once

#include "kernlint/Device/Devices.h"
#include "kernlint/Review/Collect.h"

namespace kernlint {

struct FixOptions {
  bool Unsafe = false;
  /// Run the old and the new kernel, and compare what they write.
  bool Verify = false;
};

struct TriedFix {
  /// "file:line:column", in the text as it was then.
  std::string Where;
  std::string Rule;
  std::string Title;
  std::string Caution;
  bool Kept = false;
  /// What a run showed, or why it was dropped.
  std::string Outcome;
};

struct FixedFile {
  std::string Before;
  std::string After;
  std::vector<TriedFix> Tried;
  /// What is found in the text after.
  FileResult Left;
};

/// Tries one fix for each kernel at a time, so that fixes which overlap settle. Each task has a
/// process of its own, and nothing is written. `Runs` is used only to verify.
std::vector<FixedFile> fixAll(const Agenda &Planned, const RunOptions &Run,
                              const FixOptions &Wanted, const DeviceOptions &Runs);

/// Puts only this finding's remedy through the same checks, in this process.
FixedFile tryFix(const SourceFile &File, const LintOptions &Options, const Finding &Found,
                 const FixOptions &Wanted, const DeviceOptions &Runs);

/// A patch that `git apply` takes; empty if the texts are the same.
std::string unifiedDiff(const std::string &Path, const std::string &Before,
                        const std::string &After);

} // namespace kernlint
