#pragma once

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instruction.h"

namespace kernlint {

/// Gives each instruction that some values are made from, once. The caller says which to look
/// behind:
///   for (BackwardWalk Walk({Address}); const Instruction *Next = Walk.next();)
///     if (!isa<LoadInst>(Next))
///       Walk.through(*Next);
class BackwardWalk {
public:
  explicit BackwardWalk(llvm::ArrayRef<const llvm::Value *> Start = {}) : Pending(Start) {}

  /// Anything but an instruction is passed over, and so is null.
  void add(llvm::ArrayRef<const llvm::Value *> Values) { llvm::append_range(Pending, Values); }
  void through(const llvm::Instruction &Step) {
    llvm::append_range(Pending, Step.operand_values());
  }

  /// Null at the end.
  const llvm::Instruction *next() {
    while (!Pending.empty())
      if (const auto *Next = llvm::dyn_cast_or_null<llvm::Instruction>(Pending.pop_back_val());
          Next && Seen.insert(Next).second)
        return Next;
    return nullptr;
  }

private:
  llvm::SmallVector<const llvm::Value *> Pending;
  llvm::SmallPtrSet<const llvm::Value *, 32> Seen;
};

} // namespace kernlint
