#include "kernlint/Kernel/Chains.h"

#include "llvm/IR/Operator.h"

namespace kernlint {

using namespace llvm;

DenseSet<const Instruction *> dependentsOf(SmallVector<const Instruction *> Pending) {
  DenseSet<const Instruction *> Found;
  while (!Pending.empty())
    if (const Instruction *Next = Pending.pop_back_val(); Found.insert(Next).second)
      for (const User *Reader : Next->users())
        Pending.push_back(cast<Instruction>(Reader));
  return Found;
}

SmallVector<const User *> usersOfObject(const Value &Root) {
  SmallVector<const User *> Found;
  for (SmallVector<const User *> Pending(Root.users()); !Pending.empty();) {
    const User *Next = Pending.pop_back_val();
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(Next))
      append_range(Pending, Next->users());
    else
      Found.push_back(Next);
  }
  return Found;
}

bool anyIndex(const Value *Pointer, function_ref<bool(const Value *)> Holds) {
  Pointer = Pointer->stripPointerCasts();
  for (; const auto *Element = dyn_cast<GEPOperator>(Pointer);
       Pointer = Element->getPointerOperand()->stripPointerCasts())
    if (any_of(Element->indices(), Holds))
      return true;
  return false;
}

} // namespace kernlint
