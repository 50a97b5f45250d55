#pragma once

#include "kernlint/Project/Options.h"

namespace kernlint {

/// Speaks the Language Server Protocol on standard input and output. Returns the exit status.
int serve(const RunOptions &Run, const LintOptions &Options);

} // namespace kernlint
