#pragma once

#include "kernlint/Language/Builtins.h"

namespace kernlint {

/// Whether it combines the work-items' values, and does not just pass them around.
constexpr bool folds(Exchange Is) {
  return Is == Exchange::Reduce || Is == Exchange::InclusiveScan || Is == Exchange::ExclusiveScan;
}

} // namespace kernlint
