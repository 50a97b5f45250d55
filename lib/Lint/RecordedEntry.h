#pragma once

#include "kernlint/Core/SourceFile.h"
#include "kernlint/Project/Options.h"

namespace kernlint {

/// One launch of a kernel, and how the file with that kernel was built for it.
struct RecordedEntry {
  std::string Kernel;
  /// Empty if the kernel is in no file of the project.
  std::string File;
  std::vector<std::string> Options;
  std::vector<std::string> Preludes;
  /// The keys of its [[launch]].
  std::string Keys;
  /// Seconds on the device; and work-items, for a recording that has no times.
  std::pair<double, double> Cost;
};

/// For one program of a recording, as its task gives it.
std::vector<RecordedEntry> entriesOf(const SourceFile &Text, const LintOptions &Options);

} // namespace kernlint
