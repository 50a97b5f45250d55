#pragma once

#include "kernlint/Kernel/Inventory.h"

namespace kernlint {

/// The addresses and shapes of what an instruction loads and stores. A copy does both.
llvm::SmallVector<AccessSite, 2> accessesOf(llvm::Instruction &At);

} // namespace kernlint
