// A loop's trips can be shared out if each only folds its own value into those that it carries.
#include "kernlint/Kernel/Recurrences.h"

#include "kernlint/Frontend/Calls.h"

#include "llvm/ADT/SetVector.h"

#include <set>

namespace kernlint {
namespace {

using namespace llvm;

enum class Fold : uint8_t { Passes, Sum, Product, Bits, Extreme, Other };

Fold foldOfCall(const CallBase &Call, unsigned Operand) {
  const StringRef Does = classify(Call).Operation;
  if (is_contained({"fmuladd", "fma", "mad"}, Does))
    return Operand == 2 ? Fold::Sum : Fold::Other;
  return is_contained({"min", "max", "fmin", "fmax"}, Does) ? Fold::Extreme : Fold::Other;
}

/// What this use does with the carried value.
Fold foldOf(const Use &Taken) {
  const auto &User = *cast<Instruction>(Taken.getUser());
  if (const auto *Call = dyn_cast<CallBase>(&User))
    return foldOfCall(*Call, Taken.getOperandNo());
  switch (User.getOpcode()) {
  case Instruction::PHI:
  case Instruction::Select:
  case Instruction::Br:
    return Fold::Passes;
  case Instruction::Add:
  case Instruction::FAdd:
    return Fold::Sum;
  case Instruction::Sub:
  case Instruction::FSub:
    return Taken.getOperandNo() == 0 ? Fold::Sum : Fold::Other;
  case Instruction::Mul:
  case Instruction::FMul:
    return Fold::Product;
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    return Fold::Bits;
  case Instruction::ICmp:
  case Instruction::FCmp:
    return Fold::Extreme;
  default:
    return User.isCast() ? Fold::Passes : Fold::Other;
  }
}

bool isReduction(const PHINode &Carried, const Loop &Loop) {
  std::set<Fold> Folds;
  SmallSetVector<const Instruction *, 8> Reached;
  Reached.insert(&Carried);
  for (size_t I = 0; I < Reached.size(); ++I) {
    for (const Use &Each : Reached[I]->uses()) {
      const auto *User = cast<Instruction>(Each.getUser());
      if (!Loop.contains(User))
        continue;
      const bool Leaves = User->isTerminator() && Loop.isLoopExiting(User->getParent());
      const bool Shifts =
          isa<PHINode>(User) && User->getParent() == Loop.getHeader() && User != &Carried;
      Folds.insert(Leaves || Shifts ? Fold::Other : foldOf(Each));
      Reached.insert(User);
    }
  }
  Folds.erase(Fold::Passes);
  return Folds.size() <= 1 && !Folds.contains(Fold::Other);
}

} // namespace

std::optional<unsigned> Recurrences::reductionsIn(const Loop &Loop) const {
  unsigned Count = 0;
  for (const PHINode &Carried : Loop.getHeader()->phis()) {
    if (of(&Carried, Loop) != Change::Other)
      continue;
    if (!isReduction(Carried, Loop))
      return std::nullopt;
    ++Count;
  }
  return Count;
}

} // namespace kernlint
