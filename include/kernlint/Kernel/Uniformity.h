// Decides which values agree across a warp, a group or the launch, whatever the launch is.
//
// All values start uniform; divergence spreads from the sources that OpenCL has at each scope. It
// also spreads through control flow, which is the part that LLVM's analysis does for us:
//   int n = 0; if (get_local_id(0) < 4) n = 1;  // n diverges
// "May differ" is all that this can say. Accusing anyone takes a witness from the lane evaluator.
#pragma once

#include "kernlint/Core/Measurements.h"

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class Function;
class Value;
} // namespace llvm

namespace kernlint {

class Uniformity {
public:
  explicit Uniformity(llvm::Function &Code);

  Scope of(const llvm::Value *Value) const;

private:
  /// Values that are the same in the whole launch are absent.
  llvm::DenseMap<const llvm::Value *, Scope> Narrowed;
};

} // namespace kernlint
