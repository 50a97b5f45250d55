#pragma once

#include "kernlint/Lanes/KernelModel.h"

#include "llvm/ADT/DenseSet.h"

namespace kernlint {

/// The values that lead to an address or a condition.
struct Slice {
  Slice(const ControlFlow &Flow, const Inventory &Sites, bool StoredValues, bool Replays,
        llvm::ArrayRef<Watch> Watches);

  llvm::DenseSet<const llvm::Value *> Values;
  /// The objects that those values are read from: the private ones; and in a replay, all that no
  /// atomic operation touches.
  llvm::DenseSet<unsigned> Followed;
};

} // namespace kernlint
