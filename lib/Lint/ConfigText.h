// Pieces of a configuration file.
#pragma once

#include "kernlint/Project/Options.h"

namespace kernlint {

/// A pattern that matches exactly this path, in quotes.
std::string patternFor(const std::string &Path);
/// One word of a build's options, in quotes.
std::string quotedOption(const std::string &Option);
/// The lines of a [[launch]] that state this.
std::string keysOf(const LaunchOptions &Launch);
/// A comment, which ends with its line.
std::string remark(std::string Text);

/// The builds and launches of the recording that `Run` names. Throws `Error`.
std::string recordedEntries(const RunOptions &Run, const LintOptions &Options);

} // namespace kernlint
