#include "Prepare.h"

#include "kernlint/Frontend/Calls.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace kernlint {
namespace {

using namespace llvm;

Value *componentAddress(IRBuilder<> &Builder, const LoadInst &Whole, unsigned Component) {
  return Builder.CreateConstInBoundsGEP1_32(Whole.getType()->getScalarType(), Whole.getOperand(0),
                                            Component);
}

/// The components that `Merge` puts into the loaded vector.
SmallVector<int> changedComponents(const Instruction &Merge) {
  SmallVector<int> Changed;
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&Merge)) {
    for (const auto [Component, Source] : enumerate(Shuffle->getShuffleMask()))
      if (Source != static_cast<int>(Component))
        Changed.push_back(static_cast<int>(Component));
  } else if (const auto *Index = dyn_cast<ConstantInt>(Merge.getOperand(2))) {
    Changed.push_back(static_cast<int>(Index->getZExtValue()));
  }
  return Changed;
}

/// `v[i].x = s` is a load, a merge and a store, all at the place of the `=`.
bool narrowAssignment(LoadInst &Whole) {
  auto *Merge = Whole.hasOneUse() ? cast<Instruction>(Whole.user_back()) : nullptr;
  if (!isa_and_nonnull<InsertElementInst, ShuffleVectorInst>(Merge) || !Merge->hasOneUse() ||
      Merge->getOperand(0) != &Whole)
    return false;
  auto *Store = dyn_cast<StoreInst>(Merge->user_back());
  if (!Store || Store->getPointerOperand() != Whole.getPointerOperand() ||
      Store->getDebugLoc() != Whole.getDebugLoc())
    return false;
  const SmallVector<int> Changed = changedComponents(*Merge);
  if (Changed.empty())
    return false;

  IRBuilder<> Builder(Store);
  const int Count = static_cast<int>(Changed.size());
  if (Count > 1 && Changed.back() - Changed.front() + 1 == Count) {
    Builder.CreateStore(Builder.CreateShuffleVector(Merge, Changed),
                        componentAddress(Builder, Whole, Changed.front()));
  } else {
    for (const int Component : Changed)
      Builder.CreateStore(Builder.CreateExtractElement(Merge, Component),
                          componentAddress(Builder, Whole, Component));
  }
  Store->eraseFromParent();
  Merge->setOperand(0, Constant::getNullValue(Whole.getType()));
  Whole.eraseFromParent();
  return true;
}

void narrowRead(LoadInst &Whole) {
  const ConstantInt *Only = nullptr;
  for (const User *Reader : Whole.users()) {
    const auto *Index =
        isa<ExtractElementInst>(Reader) ? dyn_cast<ConstantInt>(Reader->getOperand(1)) : nullptr;
    if (!Index || (Only && Only->getZExtValue() != Index->getZExtValue()))
      return;
    Only = Index;
  }
  if (!Only)
    return;
  IRBuilder<> Builder(&Whole);
  LoadInst *Component = Builder.CreateLoad(Whole.getType()->getScalarType(),
                                           componentAddress(Builder, Whole, Only->getZExtValue()),
                                           Whole.isVolatile());
  if (Whole.getType()->getPrimitiveSizeInBits() <= RequestBits)
    Component->setMetadata(ComponentMetadata, MDNode::get(Whole.getContext(), {}));
  for (User *Reader : make_early_inc_range(Whole.users())) {
    Reader->replaceAllUsesWith(Component);
    cast<Instruction>(Reader)->eraseFromParent();
  }
  Whole.eraseFromParent();
}

} // namespace

void narrowVectorComponents(Function &Function) {
  std::vector<LoadInst *> Loads;
  for (Instruction &Next : instructions(Function))
    if (auto *Load = dyn_cast<LoadInst>(&Next))
      if (Load->getType()->isVectorTy() && Load->getPointerAddressSpace() != PrivateSpace)
        Loads.push_back(Load);
  for (LoadInst *Load : Loads)
    if (!narrowAssignment(*Load))
      narrowRead(*Load);
}

} // namespace kernlint
