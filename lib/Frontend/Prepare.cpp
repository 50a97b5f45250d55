#include "Prepare.h"

#include "Emit.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

#include "kernlint/Frontend/Calls.h"

namespace kernlint {
namespace {

using namespace llvm;

/// Clang evaluates a loop's `a && b` to a value and then branches on it. A branch for each operand
/// lets the analysis work out a trip count for each.
void branchOnEachOperand(BasicBlock &Block) {
  auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  auto *Phi = dyn_cast<PHINode>(&Block.front());
  if (!Branch || !Branch->isConditional() || Branch->getCondition() != Phi ||
      Phi->getNextNode() != Branch || !Phi->hasOneUse() ||
      any_of(successors(&Block), [](BasicBlock *Next) { return isa<PHINode>(Next->front()); }))
    return;
  for (unsigned I = Phi->getNumIncomingValues(); I-- > 0 && Phi->getNumIncomingValues() > 1;) {
    if (const auto *Known = dyn_cast<ConstantInt>(Phi->getIncomingValue(I))) {
      Phi->getIncomingBlock(I)->getTerminator()->replaceSuccessorWith(
          &Block, Branch->getSuccessor(Known->isOne() ? 0 : 1));
      Phi->removeIncomingValue(I);
    }
  }
  if (Phi->getNumIncomingValues() == 1)
    FoldSingleEntryPHINodes(&Block);
}

/// Keeps what promotion to registers would lose: where each condition is written, and the names
/// of values.
void rememberSource(Function &Code) {
  const unsigned Tag = Code.getContext().getMDKindID(DeclarationMetadata);
  for (Instruction &Next : instructions(Code)) {
    if (auto *Store = dyn_cast<StoreInst>(&Next)) {
      const auto *Variable = dyn_cast<AllocaInst>(Store->getPointerOperand());
      auto *Value = dyn_cast<Instruction>(Store->getValueOperand());
      if (Variable && Value && !isa<AllocaInst>(Value) && !Value->hasMetadata(Tag))
        Value->setMetadata(Tag, Variable->getMetadata(Tag));
    } else if (isa<BranchInst, SwitchInst>(Next)) {
      const auto *Test = dyn_cast<Instruction>(Next.getOperand(0));
      if (Test && Test->getDebugLoc() && Test->getDebugLoc().getLine())
        Next.setDebugLoc(Test->getDebugLoc());
    }
  }
}

void simplifyLoops(LoopInfo &Loops, DominatorTree &Dominators) {
  for (Loop *Outermost : SmallVector<Loop *>(Loops.begin(), Loops.end()))
    simplifyLoop(Outermost, &Dominators, &Loops, nullptr, nullptr, nullptr, false);
}

/// Every later stage takes a cycle to be a loop with one header. Where gotos or cases lead into
/// the middle of one, they get a header that sends each work-item on to where it was going.
void giveCyclesOneEntry(Function &Code, DominatorTree &Dominators, LoopInfo &Loops) {
  ReversePostOrderTraversal<const Function *> Order(&Code);
  if (!containsIrreducibleCFG<const BasicBlock *>(Order, Loops))
    return;
  SplitAllCriticalEdges(Code, CriticalEdgeSplittingOptions().setMergeIdenticalEdges());
  SmallPtrSet<const BasicBlock *, 32> Written;
  for (const BasicBlock &Block : Code)
    Written.insert(&Block);
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return LoopAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  FixIrreduciblePass().run(Code, Analyses);
  Dominators.recalculate(Code);
  Loops = LoopInfo(Dominators);
  for (const DomTreeNode *Node : depth_first(Dominators.getRootNode())) {
    if (Instruction *Last = Node->getBlock()->getTerminator();
        !Written.contains(Node->getBlock())) {
      Last->setDebugLoc(Node->getIDom()->getBlock()->getTerminator()->getDebugLoc());
      Last->setMetadata(SyntheticMetadata, MDNode::get(Code.getContext(), {}));
    }
  }
}

void toSsa(Function &Code) {
  removeUnreachableBlocks(Code);
  for (BasicBlock &Block : Code)
    branchOnEachOperand(Block);
  rememberSource(Code);
  DominatorTree Dominators(Code);
  // With no phis yet, a `continue` cannot be mistaken for an inner loop.
  LoopInfo Loops(Dominators);
  giveCyclesOneEntry(Code, Dominators, Loops);
  simplifyLoops(Loops, Dominators);
  promoteVariables(Code, Dominators);
}

bool isOnlyRead(const Value &Pointer) {
  return all_of(Pointer.uses(), [](const Use &Each) {
    const User *Reader = Each.getUser();
    const auto *Call = dyn_cast<CallBase>(Reader);
    return isa<GetElementPtrInst, AddrSpaceCastInst>(Reader) ? isOnlyRead(*Reader)
           : isa<MemTransferInst>(Reader)                    ? Each.getOperandNo() == 1
           : Call ? Call->isArgOperand(&Each) && Call->isByValArgument(Each.getOperandNo())
                  : isa<LoadInst>(Reader);
  });
}

void finishKernel(Function &Code) {
  splitAggregates(Code);
  for (Argument &Each : Code.args())
    if (Each.hasByValAttr() && isOnlyRead(Each))
      Each.addAttr(Attribute::ReadOnly);
  narrowVectorComponents(Code);
  removeUnreachableBlocks(Code);
  for (BasicBlock &Block : make_early_inc_range(Code))
    MergeBlockIntoPredecessor(&Block);
  DominatorTree Dominators(Code);
  LoopInfo Loops(Dominators);
  simplifyLoops(Loops, Dominators);
  for (Loop *Outermost : Loops)
    formLCSSARecursively(*Outermost, Dominators, &Loops, nullptr);
}

} // namespace

void prepareKernels(ArrayRef<Function *> Kernels) {
  SmallPtrSet<Function *, 32> Converted;
  const auto Ready = [&](Function &Code) {
    if (Converted.insert(&Code).second)
      toSsa(Code);
  };
  for (Function *Kernel : Kernels)
    Ready(*Kernel);
  inlineHelpers(Kernels, Ready);
  for (Function *Kernel : Kernels)
    finishKernel(*Kernel);
}

} // namespace kernlint
