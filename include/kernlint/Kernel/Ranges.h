// What an integer can be, going by the arithmetic that makes it.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Instructions.h"

namespace kernlint {

/// `Given` may say what a value is. Where it says so of all that an integer is made from, the range
/// holds one number.
llvm::ConstantRange
rangeOf(const llvm::Value &Integer,
        llvm::function_ref<std::optional<int64_t>(const llvm::Value &)> Given = {});

/// The integer that was widened or narrowed to give this one.
const llvm::Value *withoutCasts(const llvm::Value *Integer);

/// A block's condition, as `Low < High`, or as `Low <= High`.
struct Ordering {
  const llvm::Value *Low = nullptr;
  const llvm::Value *High = nullptr;
  bool Strict = true;
  bool Signed = true;
  const llvm::BasicBlock *IfSo = nullptr;
  const llvm::BasicBlock *IfNot = nullptr;

  /// The same test, seen from its other way out.
  Ordering turned() const { return {High, Low, !Strict, Signed, IfNot, IfSo}; }
};

/// Empty unless the block ends by comparing two integers for their order.
std::optional<Ordering> orderingIn(const llvm::BasicBlock &Block, bool OrPointers = false);

} // namespace kernlint
