// Turns variables into values. That would lose which variable an undefined value was read from, so
// each starts out with a marker, and what still uses one once helpers are inlined is tagged in its
// place.
#include "Emit.h"
#include "Prepare.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace kernlint {
namespace {

using namespace llvm;

/// Null for a temporary, which no author has named.
Instruction *addMarker(IRBuilder<> &Builder, const AllocaInst &Variable, Type *Held) {
  MDNode *Declaration = Variable.getMetadata(DeclarationMetadata);
  if (!Declaration)
    return nullptr;
  Builder.SetCurrentDebugLocation({});
  Instruction *Marker = Builder.Insert(new FreezeInst(UndefValue::get(Held)));
  Marker->setMetadata(UnsetMetadata, Declaration);
  return Marker;
}

/// Code with no place in the source is what spreads a marker's byte over a wider value.
void replaceByTags(Instruction &Marker, MDNode *Declaration) {
  while (!Marker.use_empty()) {
    Use &Next = *Marker.use_begin();
    auto &Reader = *cast<Instruction>(Next.getUser());
    Next.set(UndefValue::get(Marker.getType()));
    const bool Spreads = isa<MemSetInst, StoreInst, CastInst, BinaryOperator>(Reader) ||
                         (isa<InsertElementInst, ShuffleVectorInst>(Reader) &&
                          all_of(Reader.operands(), IsaPred<Constant>));
    if (Spreads && !Reader.getDebugLoc() && !Reader.hasMetadata(UnsetMetadata) &&
        (Reader.mayWriteToMemory() || all_of(Reader.operands(), IsaPred<Constant>)))
      replaceByTags(Reader, Declaration);
    else
      Reader.setMetadata(UnsetMetadata, Declaration);
  }
  Marker.eraseFromParent();
}

/// The arrays that a constant index leaves. Splitting one would delete the access.
SmallPtrSet<Value *, 2> overrunArrays(Function &Code) {
  const DataLayout &Layout = Code.getDataLayout();
  SmallPtrSet<Value *, 2> Found;
  for (Instruction &Next : instructions(Code)) {
    Value *Pointer = getLoadStorePointerOperand(&Next);
    int64_t Offset = 0;
    auto *Array = dyn_cast_or_null<AllocaInst>(
        Pointer ? GetPointerBaseWithConstantOffset(Pointer, Offset, Layout) : nullptr);
    if (Array &&
        static_cast<uint64_t>(Offset) >= Layout.getTypeAllocSize(Array->getAllocatedType()))
      Found.insert(Array);
  }
  return Found;
}

void runSplitter(Function &Code) {
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return AssumptionAnalysis(); });
  Analyses.registerPass([] { return TargetIRAnalysis(); });
  SROAPass(SROAOptions::PreserveCFG).run(Code, Analyses);
}

} // namespace

void promoteVariables(Function &Code, DominatorTree &Dominators) {
  std::vector<AllocaInst *> Variables;
  for (Instruction &Next : Code.getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&Next); Variable && isAllocaPromotable(Variable))
      Variables.push_back(Variable);
  for (AllocaInst *Variable : Variables) {
    // Most are set where they are declared, and one store is the quickest case to promote.
    const auto *First = dyn_cast_or_null<StoreInst>(
        Variable->use_empty() ? nullptr
                              : *std::next(Variable->user_begin(), Variable->getNumUses() - 1));
    if (First && all_of(Variable->users(), [&](const User *Each) {
          return Dominators.dominates(First->getParent(), cast<Instruction>(Each)->getParent());
        }))
      continue;
    IRBuilder<> Builder(Variable->getNextNode());
    if (Instruction *Marker = addMarker(Builder, *Variable, Variable->getAllocatedType()))
      Builder.CreateStore(Marker, Variable);
  }
  PromoteMemToReg(Variables, Dominators);
}

void splitAggregates(Function &Code) {
  std::vector<AllocaInst *> Variables;
  for (Instruction &Next : Code.getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&Next))
      Variables.push_back(Variable);
  SmallPtrSet<const DILocation *, 8> Copies;
  for (const Instruction &Next : instructions(Code))
    if (isa<MemTransferInst>(Next))
      Copies.insert(Next.getDebugLoc().get());

  const SmallPtrSet<Value *, 2> Overrun = overrunArrays(Code);
  std::vector<Instruction *> Pins;
  for (AllocaInst *Variable : Variables) {
    IRBuilder<> Builder(Variable->getNextNode());
    if (Overrun.contains(Variable)) {
      Pins.push_back(Builder.Insert(new PtrToIntInst(Variable, Builder.getInt64Ty())));
    } else if (Instruction *Marker = addMarker(Builder, *Variable, Builder.getInt8Ty())) {
      Builder.CreateMemSet(Variable, Marker,
                           Code.getDataLayout().getTypeAllocSize(Variable->getAllocatedType()),
                           Variable->getAlign());
    }
  }
  if (!Variables.empty())
    runSplitter(Code);
  for (Instruction *Each : Pins)
    Each->eraseFromParent();
  std::vector<Instruction *> Markers;
  for (Instruction &Next : instructions(Code))
    if (isa<FreezeInst>(Next) && Next.hasMetadata(UnsetMetadata))
      Markers.push_back(&Next);
  for (Instruction *Each : Markers)
    replaceByTags(*Each, Each->getMetadata(UnsetMetadata));
  // What lies between the parts that are used had nothing but its marker.
  SmallVector<WeakTrackingVH> Gaps;
  for (Instruction &Next : Code.getEntryBlock())
    if (isa<AllocaInst>(Next) || (isa<GetElementPtrInst>(Next) && !Next.getDebugLoc()))
      Gaps.push_back(&Next);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Gaps);

  for (Instruction &Next : make_early_inc_range(instructions(Code))) {
    const auto *Copy = dyn_cast<MemTransferInst>(&Next);
    const bool NeverRead =
        Copy ? isa<AllocaInst>(Copy->getRawDest()) && Copy->getRawDest()->hasOneUse()
             : isa<LoadInst>(Next) && Next.use_empty();
    if (NeverRead && Copies.contains(Next.getDebugLoc().get()))
      Next.eraseFromParent();
  }
}

} // namespace kernlint
