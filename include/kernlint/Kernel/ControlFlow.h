#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"

namespace kernlint {

/// A kernel's blocks, numbered so that lanes which part ways meet again as early as they can:
/// a block comes after all that lead to it, and each loop's blocks lie together.
class ControlFlow {
public:
  /// One way out of a conditional block.
  struct Choice {
    unsigned Block;
    unsigned Successor;
  };

  explicit ControlFlow(llvm::Function &Code);

  unsigned indexOf(const llvm::BasicBlock *Block) const { return BlockIndex.lookup(Block); }
  unsigned indexOf(const llvm::Loop *Loop) const { return LoopIndex.lookup(Loop); }
  const llvm::Loop *loopOf(const llvm::Instruction &At) const {
    return LoopTree.getLoopFor(At.getParent());
  }

  /// Whether it is a phi at which the arms of a branch meet.
  bool joinsArms(const llvm::Instruction &At) const;
  /// The conditional blocks that decide, directly or not, whether `Block` runs.
  llvm::SmallVector<unsigned> guardsOf(unsigned Block) const;
  /// The conditional blocks that decide by which edge `Block` is entered.
  llvm::SmallVector<unsigned> decidersOf(unsigned Block) const;
  /// The blocks that can be reached only through this choice.
  std::vector<unsigned> armOf(Choice Taken) const;

  llvm::Function &Code;
  llvm::DominatorTree Dominators;
  llvm::LoopInfo LoopTree;
  std::vector<llvm::BasicBlock *> Blocks;
  /// Outer loops come before the loops inside them.
  std::vector<const llvm::Loop *> Loops;
  /// For each block, the conditional blocks on which it depends directly.
  std::vector<llvm::SmallVector<unsigned, 2>> Controllers;

private:
  void number(const llvm::Loop *Within, llvm::ArrayRef<llvm::BasicBlock *> Order);
  void findControllers();
  llvm::SmallVector<unsigned> closure(llvm::SmallVector<unsigned> Start,
                                      const llvm::BasicBlock *Below) const;

  llvm::DenseMap<const llvm::BasicBlock *, unsigned> BlockIndex;
  llvm::DenseMap<const llvm::Loop *, unsigned> LoopIndex;
  /// The block that was last asked about, and its guards.
  mutable std::pair<unsigned, llvm::SmallVector<unsigned>> Guarded = {UINT_MAX, {}};
};

/// The value that a conditional branch or a switch tests, or null.
llvm::Value *conditionOf(const llvm::BasicBlock &Block);

} // namespace kernlint
