// Which components of which values hold garbage, as MemorySanitizer keeps track of it: a shadow
// beside each value, here with a bit for each of up to 64 work-items.
#pragma once

#include "kernlint/Kernel/Inventory.h"

namespace kernlint {

struct Garbage {
  uint64_t Lanes = 0;
  /// The array that it was loaded from, or the instruction that had it as an undefined operand.
  const llvm::Instruction *Source = nullptr;
  /// The first instruction that did more than pass it on.
  const llvm::Instruction *Reader = nullptr;
  int64_t Offset = 0;
  /// Another path would have set it; and, if `OnData`, data chose between them.
  bool Avoidable = false;
  bool OnData = false;

  Garbage only(uint64_t Wanted) const {
    Garbage Part = *this;
    Part.Lanes &= Wanted;
    return Part;
  }
  /// One origin is enough for a witness, so it keeps that of the first lane.
  void add(const Garbage &More);
};

/// By component.
using Shadow = llvm::SmallVector<Garbage, 1>;

/// The shadow of a result, from those of the operands. What may discard an operand, or cannot be
/// seen into, gives a clean one.
Shadow passOn(const llvm::Instruction &Step, llvm::function_ref<Shadow(const llvm::Value *)> Of);

} // namespace kernlint
