// Truth is 1 in a scalar and -1 in a vector, and a vector's conditions go by the top bit. Code that
// was written for scalars compiles unchanged for vectors, and means something else.
#include "Finders.h"

#include "kernlint/Kernel/LlvmVersions.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

namespace kernlint {
namespace {

using namespace llvm;
using namespace PatternMatch;
using Fault = BadMask::Fault;

bool isVectorComparison(const Value &Subject) {
  const auto *Widened = dyn_cast<SExtInst>(&Subject);
  return Subject.getType()->isVectorTy() && (Widened ? isa<CmpInst>(Widened->getOperand(0))
                                                     : classify(Subject).Operation == "#compare");
}

/// Whether it fits in this many bits, and is not always the same.
bool hasOnlyLowBits(const Value *Condition, unsigned Bits, const DataLayout &Layout) {
  while (classify(*Condition).has(Builtin::Converts))
    Condition = cast<CallBase>(Condition)->getArgOperand(0);
  if (!isa<Instruction>(Condition) || !Condition->getType()->isIntOrIntVectorTy())
    return false;
  const KnownBits Known = computeKnownBits(Condition, Layout);
  return !Known.isConstant() && Known.isNonNegative() && Known.countMaxActiveBits() <= Bits;
}

/// Clang spells out `c ? a : b` on vectors as a mask of `c < 0`, and that mask's complement.
const Value *conditionOfChoice(const Instruction &Step) {
  Value *Condition = nullptr;
  const auto Complements = [&](const User *Each) {
    return match(Each, m_Not(m_Value())) &&
           cast<Instruction>(Each)->getDebugLoc() == Step.getDebugLoc();
  };
  return Step.getType()->isVectorTy() &&
                 match(&Step,
                       m_SExt(m_SpecificICmp(ICmpInst::ICMP_SLT, m_Value(Condition), m_Zero()))) &&
                 any_of(Step.users(), Complements)
             ? Condition
             : nullptr;
}

/// Finds the values that are made of comparisons' results alone, and so cannot be above zero.
class MaskSum {
public:
  explicit MaskSum(const Value &Stored) : Holds(walk(Stored)) {}

  const Instruction *Comparison = nullptr;
  /// The sum or the product.
  const Instruction *Arithmetic = nullptr;
  SmallPtrSet<const Value *, 8> Seen;
  const bool Holds;

private:
  bool walk(const Value &Subject) {
    const auto *Step = dyn_cast<Instruction>(&Subject);
    if (!Step)
      return isa<UndefValue>(Subject) || match(&Subject, m_Zero());
    if (!Seen.insert(Step).second)
      return true;
    const auto Walk = [&](const Value *Each) { return walk(*Each); };
    if (isVectorComparison(*Step)) {
      Comparison = Step;
      return true;
    }
    if (isa<ExtractElementInst, SIToFPInst, SExtInst, FPExtInst>(Step) ||
        classify(*Step).has(Builtin::Converts))
      return Walk(Step->getOperand(0));
    if (is_contained({Instruction::Mul, Instruction::FMul}, Step->getOpcode())) {
      Arithmetic = Step;
      const auto IsFactor = [&](const Value *Each) {
        return isa<Constant>(Each)
                   ? match(Each, m_StrictlyPositive()) ||
                         (Each->getType()->isFPOrFPVectorTy() &&
                          computeKnownFPClass(Each, Step->getDataLayout()).SignBit == false)
                   : isa<LoadInst, Argument>(Each);
      };
      return (IsFactor(Step->getOperand(0)) && Walk(Step->getOperand(1))) ||
             (IsFactor(Step->getOperand(1)) && Walk(Step->getOperand(0)));
    }
    const bool Adds = is_contained({Instruction::Add, Instruction::FAdd}, Step->getOpcode());
    if (!(Adds || isa<PHINode, ShuffleVectorInst>(Step)) || !all_of(Step->operand_values(), Walk))
      return false;
    Arithmetic = Arithmetic || !Adds ? Arithmetic : Step;
    return true;
  }
};

} // namespace

std::vector<BadMask> findBadMasks(const Inquiry &In) {
  const DataLayout &Layout = In.Model.Flow.Code.getDataLayout();
  std::vector<BadMask> Found;
  const auto Add = [&](Fault Why, const Instruction &At, const Value &From) {
    if (In.mayRun(*At.getParent()))
      Found.push_back({Why, In.placeOf(At), In.placeOf(cast<Instruction>(From))});
  };
  bool Compares = false;
  for (const Instruction &Next : instructions(In.Model.Flow.Code)) {
    const Builtin Called = classify(Next);
    const Value *Last = Called.has(Builtin::TopBits | Builtin::Selects)
                            ? cast<CallBase>(Next).args().end()[-1].get()
                            : conditionOfChoice(Next);
    const unsigned Bits = Last ? Last->getType()->getScalarSizeInBits() : 0;
    if (!Last) {
      Compares |= isVectorComparison(Next);
    } else if (Called.has(Builtin::Selects) && !Called.has(Builtin::TopBits)) {
      if (match(Last, m_ZExt(m_Value())) && isa<CmpInst>(cast<User>(Last)->getOperand(0)))
        Add(Fault::LowBit, Next, *Last);
    } else if (Last->getType()->isVectorTy() || !Called.has(Builtin::Selects)) {
      if (hasOnlyLowBits(Last, Bits - 1, Layout))
        Add(Last->getType()->isVectorTy() ? Fault::NoTopBit : Fault::ScalarTruth, Next, *Last);
    }
    if (const auto *Test = dyn_cast<ICmpInst>(&Next);
        Test && Test->isEquality() && match(Test->getOperand(1), m_One())) {
      const Value *Tested = Test->getOperand(0);
      Tested = isa<ExtractElementInst>(Tested) ? cast<User>(Tested)->getOperand(0) : Tested;
      if (isVectorComparison(*Tested))
        Add(Fault::TestedForOne, Next, *Tested);
    }
  }
  for (const AccessSite &Site :
       Compares ? ArrayRef(In.Model.Sites.Accesses) : ArrayRef<AccessSite>()) {
    const bool Counts = Site.Kind != AccessKind::Atomic || classify(*Site.At).Suffix == "add";
    if (const Value *Stored = Site.written(); Stored && Counts && Site.Memory == Space::Global)
      if (const MaskSum Sum(*Stored); Sum.Holds && Sum.Comparison && Sum.Arithmetic)
        Add(Fault::Counted, *Sum.Arithmetic, *Sum.Comparison);
  }
  return Found;
}

} // namespace kernlint
