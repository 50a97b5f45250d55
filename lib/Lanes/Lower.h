#pragma once

#include "kernlint/Lanes/KernelModel.h"

namespace kernlint {

/// What to compute besides addresses and conditions.
struct Extras {
  bool StoredValues = false;
  bool Replays = false;
  llvm::ArrayRef<Watch> Watches;
};

Bytecode lower(const Structure &Of, const Extras &Wanted);

} // namespace kernlint
