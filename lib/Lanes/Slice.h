#pragma once

#include "kernlint/Lanes/KernelModel.h"

#include "llvm/ADT/DenseSet.h"

namespace kernlint {

/// The values that lead to an address or a condition.
struct Slice {
  Slice(const ControlFlow &Flow, const Inventory &Sites, bool StoredValues,
        llvm::ArrayRef<Watch> Watches);

  llvm::DenseSet<const llvm::Value *> Values;
  /// The private objects that those values are read from.
  llvm::DenseSet<unsigned> Followed;
};

} // namespace kernlint
