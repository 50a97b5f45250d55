// Following chains of values through a kernel. BackwardWalk.h has the walk to a value's makings.
#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Instructions.h"

namespace kernlint {

/// These instructions, and all that are made from them.
llvm::DenseSet<const llvm::Instruction *>
dependentsOf(llvm::SmallVector<const llvm::Instruction *> Pending);

/// What uses the object at `Root`, past the steps that only work out addresses in it.
llvm::SmallVector<const llvm::User *> usersOfObject(const llvm::Value &Root);

/// Whether it holds for any index on the way from an object to this pointer.
bool anyIndex(const llvm::Value *Pointer, llvm::function_ref<bool(const llvm::Value *)> Holds);

} // namespace kernlint
