// Decides which values agree across a warp, a group or the launch, whatever the launch is.
//
// All values start uniform; divergence spreads from the sources that OpenCL has at each scope. It
// also spreads through control flow, which is the part that LLVM's analysis does for us:
//   int n = 0; if (get_local_id(0) < 4) n = 1;  // n diverges
// "May differ" is all that this can say. Accusing anyone takes a witness from the lane evaluator.
#pragma once

#include "kernlint/Kernel/Inventory.h"

#include "llvm/ADT/DenseSet.h"

namespace kernlint {

class Uniformity {
public:
  Uniformity(const ControlFlow &Flow, const Inventory &Sites);

  Scope of(const llvm::Value *Value) const;
  /// Within which all the conditions that decide whether the block runs are the same.
  Scope ofGuards(unsigned Block) const;

private:
  void analyse(llvm::Function &Code, const llvm::DenseSet<const llvm::Value *> &SameInGroup);

  const ControlFlow &Flow;
  /// Values that are the same in the whole launch are absent.
  llvm::DenseMap<const llvm::Value *, Scope> Narrowed;
};

/// Within which all work-items get the same answer.
Scope scopeOfQuery(Query Asked);

} // namespace kernlint
