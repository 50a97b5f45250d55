// Bounds tests that cannot do their job. Many a test is needless, and harmless, in one build of a
// template; so these count only where what the test was for is left without another.
#include "Finders.h"

#include "kernlint/Kernel/BackwardWalk.h"
#include "kernlint/Kernel/Ranges.h"

#include "llvm/IR/InstIterator.h"

namespace kernlint {
namespace {

using namespace llvm;
using Fault = IdleGuard::Fault;

class GuardReader : Inquiry {
public:
  explicit GuardReader(const Inquiry &In) : Inquiry(In), Algebra(In.Model.Algebra) {}

  std::vector<IdleGuard> run() const {
    std::vector<IdleGuard> Found;
    for (const auto [Number, Each] : enumerate(Facts.Branches)) {
      const BasicBlock &Block = *Model.Flow.Blocks[Each.Block];
      const std::optional<Ordering> Test = orderingIn(Block);
      if (!Test || Each.ExitsLoop)
        continue;
      if (std::optional<IdleGuard> Idle = judge(Block, Test->Strict ? *Test : Test->turned());
          Idle && mayRun(Block)) {
        Idle->Branch = Number;
        Found.push_back(std::move(*Idle));
      }
    }
    return Found;
  }

private:
  /// Whether any comparison but the block's own has an operand for which `Concerns` holds.
  bool isTestedElsewhere(const BasicBlock &Own, function_ref<bool(const Value *)> Concerns) const {
    return any_of(instructions(Model.Flow.Code), [&](const Instruction &Each) {
      const bool Bounds = isa<ICmpInst>(Each) ? !cast<ICmpInst>(Each).isEquality()
                                              : classify(Each).has(Builtin::Caps);
      return Bounds && &Each != conditionOf(Own) && any_of(Each.operand_values(), [&](auto *Part) {
               return Part->getType()->isIntegerTy() && Concerns(Part);
             });
    });
  }

  bool isMadeFrom(const Value *Whole, const Instruction *Quotient) const {
    for (BackwardWalk Walk({Whole}); const Instruction *Next = Walk.next();) {
      if (Next->getOpcode() == Quotient->getOpcode() &&
          Algebra.of(Next->getOperand(0)) == Algebra.of(Quotient->getOperand(0)))
        return true;
      if (!isa<LoadInst>(Next))
        Walk.through(*Next);
    }
    return false;
  }

  /// `i % n < n`, where `i / n` goes into an address untested.
  const Instruction *untestedQuotient(const BasicBlock &Block, const Ordering &Test) const {
    const Polynomial Bound = Algebra.of(Test.High);
    const Polynomial Tested = Algebra.of(Test.Low);
    const auto *Rest = dyn_cast<BinaryOperator>(withoutCasts(Test.Low));
    if (Bound.asConstant() || !Rest || !Algebra.idsIn(Rest) ||
        !is_contained({Instruction::URem, Instruction::SRem, Instruction::Sub}, Rest->getOpcode()))
      return nullptr;
    for (const auto &[Step, Access] : addressArithmetic(Model)) {
      if (!is_contained({Instruction::UDiv, Instruction::SDiv}, Step->getOpcode()) ||
          Algebra.of(Step->getOperand(1)) != Bound)
        continue;
      const Polynomial Whole = Algebra.of(Step->getOperand(0));
      const bool IsRest = Rest->isIntDivRem() ? Algebra.of(Rest->getOperand(0)) == Whole &&
                                                    Algebra.of(Rest->getOperand(1)) == Bound
                                              : Tested == Whole - Algebra.of(Step) * Bound;
      if (IsRest && !isTestedElsewhere(Block, [&, Step = Step](const Value *Each) {
            return Algebra.of(Each) != Tested &&
                   (Algebra.of(Each) == Whole || isMadeFrom(Each, Step));
          }))
        return Step;
    }
    return nullptr;
  }

  bool isQuery(const Value *Subject, Query Asked, unsigned Dimension) const {
    const std::optional<unsigned> Alone = Algebra.of(Subject).asSymbol();
    return Alone && Algebra[*Alone].is(Asked) && Algebra[*Alone].Number == Dimension;
  }

  std::string unusedCount() const {
    for (const Input &Each : Model.Sites.Inputs)
      if (Each.Source->use_empty() && Each.Is != Parameter::Role::Float && Each.Components == 1)
        return Each.Name;
    return "";
  }

  /// Whether the block is the second operand of && or ||, and runs if `First` holds.
  static bool isSecondOperand(const Ordering &Second, const BasicBlock &Block,
                              const Ordering &First) {
    return First.IfSo == &Block && is_contained({Second.IfSo, Second.IfNot}, First.IfNot);
  }

  /// `v < 0` leads to a test of `v` against a size, or `v >= n` to a test of its sign.
  bool testsBothEnds(const BasicBlock &Block, const Ordering &Test, const Ordering &Before) const {
    const auto IsBelowZero = [&](const Ordering &Each) {
      return Each.Signed && Each.Strict && Algebra.of(Each.High).asConstant() == 0;
    };
    const auto IsPastEnd = [&](const Ordering &Each, const Value *Number) {
      const Polynomial End = Algebra.of(Each.Low);
      return withoutCasts(Each.High) == withoutCasts(Number) && !Algebra.idsIn(Each.Low) &&
             any_of(End.terms(), [](auto &Term) { return Term.Coefficient > 0; }) &&
             all_of(End.terms(),
                    [](auto &Term) { return Term.Coefficient >= (Term.Symbols.empty() ? -1 : 0); });
    };
    return any_of(std::array{Before, Before.turned()}, [&](const Ordering &First) {
      return isSecondOperand(Test, Block, First) &&
             any_of(std::array{Test, Test.turned()}, [&](const Ordering &Second) {
               return Algebra.idsIn(conditionOf(Block)) &&
                      ((IsBelowZero(First) && IsPastEnd(Second, First.Low)) ||
                       (IsBelowZero(Second) && IsPastEnd(First, Second.Low)));
             });
    });
  }

  /// `x >= w && y >= h`, after which an access goes by both with no further test.
  bool testsBothAxes(const BasicBlock &Block, const BasicBlock &Before) const {
    const SizeGuard *Second = Guards.at(Model.Flow.indexOf(&Block));
    const SizeGuard *First = Guards.at(Model.Flow.indexOf(&Before));
    if (!First || !Second || First->Dimension == Second->Dimension ||
        First->Inside != Second->Inside)
      return false;
    const unsigned Both = 1U << First->Dimension | 1U << Second->Dimension;
    return any_of(Model.Sites.Accesses, [&](const AccessSite &Site) {
      const Value *Place = Site.Memory == Space::Image ? Site.At->getOperand(1) : Site.Pointer;
      return Site.Kind == AccessKind::Store && Site.Memory != Space::Local &&
             ((Algebra.idsIn(Place) | Algebra.idsIn(Site.Index)) & Both) == Both &&
             Model.Flow.Dominators.dominates(First->Inside, Site.At->getParent()) &&
             none_of(Model.Flow.guardsOf(Site.Block), [&](unsigned Guard) {
               return Guard != First->Block && Guard != Second->Block &&
                      Algebra.idsIn(conditionOf(*Model.Flow.Blocks[Guard])) & Both;
             });
    });
  }

  /// `Test` is strict.
  std::optional<IdleGuard> judge(const BasicBlock &Block, const Ordering &Test) const {
    if (const Instruction *Quotient = untestedQuotient(Block, Test))
      return IdleGuard{.Why = Fault::Remainder, .Other = placeOf(*Quotient)};
    for (unsigned D = 0; D < 3; ++D)
      if (isQuery(Test.Low, Query::GlobalId, D) && isQuery(Test.High, Query::GlobalSize, D) &&
          !Model.Sites.asks(Query::GlobalOffset) &&
          !isTestedElsewhere(Block,
                             [&](const Value *Each) { return Algebra.idsIn(Each) >> D & 1; }))
        return IdleGuard{.Why = Fault::OwnSize, .Unused = unusedCount()};
    const Polynomial Low = Algebra.of(Test.Low);
    if (!Test.Signed && Algebra.of(Test.High).asConstant() == 0 &&
        any_of(Low.terms(), [](auto &Term) { return Term.Coefficient < 0; }) && !Low.asConstant() &&
        !isTestedElsewhere(Block, [&](const Value *Each) {
          return !isa<PHINode>(withoutCasts(Each)) && Algebra.of(Each) == Low;
        }))
      return IdleGuard{Fault::Unsigned};
    const auto *Compare = cast<ICmpInst>(conditionOf(Block));
    const auto *Inner = dyn_cast<ICmpInst>(withoutCasts(Compare->getOperand(0)));
    if (Inner && !Inner->isEquality() &&
        Algebra.of(Compare->getOperand(1)).asConstant().value_or(2) > 1 &&
        !isa<CmpInst>(withoutCasts(Compare->getOperand(1))) &&
        Inner->getDebugLoc().getLine() == Compare->getDebugLoc().getLine())
      return IdleGuard{Fault::Chained};

    const BasicBlock *Before = Block.getUniquePredecessor();
    const std::optional<Ordering> Earlier = Before ? orderingIn(*Before) : std::nullopt;
    if (!Earlier)
      return std::nullopt;
    const bool Ends = testsBothEnds(Block, Test, *Earlier);
    if (!Ends && !testsBothAxes(Block, *Before))
      return std::nullopt;
    return IdleGuard{.Why = Ends ? Fault::BothEnds : Fault::BothAxes,
                     .Other = Facts.Branches[branchAt(Model.Flow.indexOf(Before))].Where};
  }

  const Formulas &Algebra;
};

} // namespace

std::vector<IdleGuard> findIdleGuards(const Inquiry &In) { return GuardReader(In).run(); }

} // namespace kernlint
