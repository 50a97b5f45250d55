#include "kernlint/Kernel/ControlFlow.h"
#include "kernlint/Core/Error.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Instructions.h"

namespace kernlint {

using namespace llvm;

Value *conditionOf(const BasicBlock &Block) {
  const Instruction *Last = Block.getTerminator();
  if (const auto *Branch = dyn_cast<BranchInst>(Last))
    return Branch->isConditional() ? Branch->getCondition() : nullptr;
  const auto *Switch = dyn_cast<SwitchInst>(Last);
  return Switch ? Switch->getCondition() : nullptr;
}

ControlFlow::ControlFlow(Function &Code) : Code(Code), Dominators(Code), LoopTree(Dominators) {
  const ReversePostOrderTraversal<Function *> Traversal(&Code);
  number(nullptr, SmallVector<BasicBlock *>(Traversal.begin(), Traversal.end()));
  KERNLINT_ASSERT(Blocks.size() == Code.size());
  findControllers();
}

void ControlFlow::number(const Loop *Within, ArrayRef<BasicBlock *> Order) {
  const size_t End = Within ? Blocks.size() + Within->getNumBlocks() : Order.size();
  for (size_t I = 0; I < Order.size() && Blocks.size() < End; ++I) {
    const Loop *Innermost = LoopTree.getLoopFor(Order[I]);
    if (Innermost == Within) {
      BlockIndex[Order[I]] = Blocks.size();
      Blocks.push_back(Order[I]);
    } else if (Innermost && Innermost->getHeader() == Order[I] &&
               Innermost->getParentLoop() == Within) {
      LoopIndex[Innermost] = Loops.size();
      Loops.push_back(Innermost);
      number(Innermost, Order.drop_front(I));
    }
  }
}

void ControlFlow::findControllers() {
  Controllers.resize(Blocks.size());
  const PostDominatorTree After(Code);
  for (const auto [Index, Block] : enumerate(Blocks)) {
    if (!conditionOf(*Block))
      continue;
    const DomTreeNode *Rejoin = After.getNode(Block)->getIDom();
    for (const BasicBlock *Next : successors(Block))
      for (const DomTreeNode *Node = After.getNode(Next); Node != Rejoin && Node->getBlock();
           Node = Node->getIDom())
        if (auto &Known = Controllers[indexOf(Node->getBlock())]; !is_contained(Known, Index))
          Known.push_back(Index);
  }
}

SmallVector<unsigned> ControlFlow::closure(SmallVector<unsigned> Start,
                                           const BasicBlock *Below) const {
  SmallSetVector<unsigned, 8> Found;
  while (!Start.empty()) {
    const unsigned Next = Start.pop_back_val();
    if ((Below == Blocks.front() || Dominators.dominates(Below, Blocks[Next])) &&
        Found.insert(Next) && Blocks[Next] != Below)
      append_range(Start, Controllers[Next]);
  }
  return SmallVector<unsigned>(Found.getArrayRef());
}

bool ControlFlow::joinsArms(const Instruction &At) const {
  return isa<PHINode>(At) && At.getNumOperands() > 1 && !LoopTree.isLoopHeader(At.getParent());
}

SmallVector<unsigned> ControlFlow::guardsOf(unsigned Block) const {
  if (Guarded.first != Block)
    Guarded = {Block,
               closure({Controllers[Block].begin(), Controllers[Block].end()}, Blocks.front())};
  return Guarded.second;
}

SmallVector<unsigned> ControlFlow::decidersOf(unsigned Block) const {
  if (LoopTree.isLoopHeader(Blocks[Block]))
    return {};
  SmallVector<unsigned> Start;
  const BasicBlock *Top = Dominators.getNode(Blocks[Block])->getIDom()->getBlock();
  for (const BasicBlock *Before : predecessors(Blocks[Block])) {
    if (conditionOf(*Before))
      Start.push_back(indexOf(Before));
    else
      append_range(Start, Controllers[indexOf(Before)]);
  }
  return closure(std::move(Start), Top);
}

std::vector<unsigned> ControlFlow::armOf(Choice Taken) const {
  BasicBlock *From = Blocks[Taken.Block];
  BasicBlock *First = From->getTerminator()->getSuccessor(Taken.Successor);
  if (First->getUniquePredecessor() != From)
    return {};
  SmallVector<BasicBlock *> Dominated;
  Dominators.getDescendants(First, Dominated);
  std::vector<unsigned> Arm;
  for (const BasicBlock *Block : Dominated)
    Arm.push_back(indexOf(Block));
  return Arm;
}

} // namespace kernlint
