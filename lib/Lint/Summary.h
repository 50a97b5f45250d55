#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Rules/Check.h"

namespace kernlint {

KernelSummary summarize(const Check &Subject);

} // namespace kernlint
