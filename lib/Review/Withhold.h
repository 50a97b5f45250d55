#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Core/SourceFile.h"
#include "kernlint/Project/Options.h"

namespace kernlint {

/// Takes out of a file's result all that quotes a file outside `Options.Quotable`. Findings keep
/// their rules and places.
void withholdOutsideText(FileResult &Result, const std::vector<SourceFile> &Programs,
                         const LintOptions &Options);

} // namespace kernlint
