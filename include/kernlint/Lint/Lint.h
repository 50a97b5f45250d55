#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Project/Options.h"

namespace kernlint {

/// Lints each file in a process of its own, so that a bad one costs only its own result.
/// Throws `Error` if the options name a kernel or an argument that no file has.
RunResult lint(const RunOptions &Run, const LintOptions &Options);

/// For `record --contents`.
Steering findSteering(const RecordedProgram &Unit);

} // namespace kernlint
