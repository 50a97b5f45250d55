#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Project/Options.h"

namespace kernlint {

struct Draft {
  std::string Text;
  /// The run that it was drawn from.
  RunResult Result;
};

/// A first .kernlint.toml for the working folder. `Targets` are as the user named them; with none,
/// the project's own code decides. If `Run` names a recording, builds and launches come from that.
Draft draftConfig(RunOptions Run, LintOptions Options, std::vector<std::string> Targets);

} // namespace kernlint
