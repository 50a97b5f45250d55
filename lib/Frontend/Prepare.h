// Brings IR into the form that the analysis needs, and no further: a real optimiser moves, merges
// and deletes accesses, and findings must point at what the author wrote.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class DominatorTree;
class Function;
} // namespace llvm

namespace kernlint {

void prepareKernels(llvm::ArrayRef<llvm::Function *> Kernels);

/// Inlines the helpers that touch ids, shared memory or barriers, and the small ones, within a
/// budget. `Ready` is called on each helper before it is inlined.
void inlineHelpers(llvm::ArrayRef<llvm::Function *> Kernels,
                   llvm::function_ref<void(llvm::Function &)> Ready);

/// Those that hold one value, and whose address is never taken.
void promoteVariables(llvm::Function &Code, llvm::DominatorTree &Dominators);
/// A struct copy becomes one load for each field, of which hardware makes only those it uses.
void splitAggregates(llvm::Function &Code);

/// Clang reads and writes a whole vector to get at one component; hardware does not.
void narrowVectorComponents(llvm::Function &Function);

} // namespace kernlint
