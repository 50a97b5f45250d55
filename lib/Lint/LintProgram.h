#pragma once

#include "kernlint/Lint/Lint.h"

namespace kernlint {

/// Lints one variant of one program on each target, and adds what it finds to `Result`.
void lintProgram(FileResult &Result, const SourceFile &File, const Variant &Built,
                 const LintOptions &Options, bool Named);

} // namespace kernlint
