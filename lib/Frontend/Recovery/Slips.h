// Unknown names that no host would supply.
#pragma once

#include "Recovery/Attempt.h"

namespace kernlint {

/// One letter away from a work-item function, or from a variable that it seems to stand for.
bool isMisspelt(const std::string &Name, const Attempt &Made);

/// Left over from a port.
bool isCuda(llvm::StringRef Name);

} // namespace kernlint
