// Applies fixes, and keeps only those that hold up.
#pragma once

#include "kernlint/Confirm/Confirm.h"

namespace kernlint {

struct FixOptions {
  bool Unsafe = false;
  /// Run the old and the new kernel, and compare what they write.
  bool Verify = false;
};

} // namespace kernlint
