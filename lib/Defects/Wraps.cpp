// Unsigned differences that go below zero. Sums and comparisons wrap back or are meant to, so it
// counts only where the value is taken for the huge number that it has become.
#include "Finders.h"

#include "llvm/IR/InstIterator.h"

#include <set>

namespace kernlint {
namespace {

using namespace llvm;
using UsedAs = Wrap::UsedAs;

/// No count or offset is this far from zero, so such a number is meant as a pattern of bits.
constexpr int64_t Large = 1 << 24;

class WrapWatcher : public Observer, Inquiry {
public:
  WrapWatcher(const Inquiry &In, const BitVector &Accused) : Inquiry(In), Accused(Accused) {}

  std::vector<Wrap> run() && {
    for (const Instruction &Next : instructions(Model.Flow.Code))
      for (const auto &[How, Operand] : usesAsNumber(Next))
        addSuspect(How, Next, Operand);
    if (Watches.empty())
      return {};
    const Bytecode &Code = Model.codeWatching(Watches);
    Evaluator Lanes(Model, Setting, {.Code = &Code});
    Lanes.run({}, *this);
    if (Setting.Run.GlobalGiven && Setting.Run.groups().count() > 1)
      Lanes.run(Guards.edgeGroup(Setting), *this);
    return std::move(Found);
  }

private:
  struct Suspect {
    UsedAs How;
    /// The arithmetic that has no sign.
    const Instruction *Unsigned;
  };

  static SmallVector<std::pair<UsedAs, const Value *>, 1> usesAsNumber(const Instruction &Use) {
    const Value *First = Use.getNumOperands() ? Use.getOperand(0) : nullptr;
    if (!First || !First->getType()->isIntegerTy() || First->getType()->getIntegerBitWidth() < 32)
      return {};
    switch (Use.getOpcode()) {
    case Instruction::UIToFP:
      return {{UsedAs::Real, First}};
    case Instruction::ZExt:
      return {{UsedAs::Index, First}};
    case Instruction::UDiv:
      return {{UsedAs::Quotient, First}};
    case Instruction::URem:
      return {{UsedAs::Remainder, First}};
    default:
      break;
    }
    const Builtin Called = classify(Use);
    if (Called.Is != Builtin::Kind::Pure || Called.Signed)
      return {};
    if (Called.has(Builtin::Converts) && Use.getType()->isFloatingPointTy())
      return {{UsedAs::Real, First}};
    if (Called.has(Builtin::Magnitude))
      return {{UsedAs::Magnitude, First}};
    if (!Called.has(Builtin::Floors))
      return {};
    return {{UsedAs::Floor,
             isa<Constant>(First) && !Called.has(Builtin::Caps) ? Use.getOperand(1) : First}};
  }

  /// The subtraction without a sign that the value is scaled from; or else its last step, if that
  /// has none.
  static const Instruction *unsignedStepIn(const Value *Number) {
    const auto *Last = dyn_cast<BinaryOperator>(Number);
    for (const auto *Step = Last; Step; Step = dyn_cast<BinaryOperator>(Step->getOperand(0))) {
      if (Step->getOpcode() == Instruction::Sub && !Step->hasNoSignedWrap())
        return Step;
      if (Step->getOpcode() != Instruction::Mul)
        break;
    }
    return Last;
  }

  void addSuspect(UsedAs How, const Instruction &Use, const Value *Operand) {
    const Polynomial Formula = Model.Algebra.of(Operand);
    const Instruction *Unsigned = unsignedStepIn(Operand);
    // A hash is meant to wrap.
    const auto Scatters = [](auto &Term) { return std::abs(Term.Coefficient) >= Large; };
    if (!Unsigned || any_of(Formula.terms(), Scatters) || !Model.Algebra.idsIn(Operand) ||
        none_of(Formula.terms(), [](auto &Term) { return Term.Coefficient < 0; }))
      return;
    if (How == UsedAs::Index) {
      if (!Addresses)
        Addresses = addressArithmetic(Model);
      const auto Access = Addresses->find(&Use);
      if (Access == Addresses->end() || Accused[Access->second])
        return;
    }
    Suspects.push_back({How, Unsigned});
    Watches.push_back({&Use, {Operand, How == UsedAs::Remainder ? Use.getOperand(1) : nullptr}});
  }

  /// A guessed value shows a wrap only if any other would: where it is taken from an id of 0.
  bool wrapsForAnyGuess(const Evaluator &Lanes, const Value *Operand, unsigned Item) const {
    return Item == 0 && Lanes.group() == Index{} &&
           all_of(Model.Algebra.of(Operand).terms(), [&](const Polynomial::Term &Term) {
             return Term.Coefficient < 0 || any_of(
                                                Term.Symbols,
                                                [&](unsigned Each) {
                                                  return Model.Algebra[Each].isItemId() ||
                                                         Model.Algebra[Each].is(Query::GroupId);
                                                });
           });
  }

  void onWatch(const Evaluator &Lanes, unsigned Number, const Register &Operand,
               const Register &Modulus) override {
    const auto [How, Unsigned] = Suspects[Number];
    const Taint Marks = Operand.Marks | Modulus.Marks | Lanes.control();
    // A remainder by a power of two is what it would have been.
    if (Marks & taint::Unreliable || Done.contains(Unsigned) ||
        (How == UsedAs::Remainder &&
         (Modulus.Marks & taint::Inputs || isPowerOf2_64(Modulus[Lanes.active().find_first()]))))
      return;
    const Watch &Seen = Watches[Number];
    const auto Item = find_if(Lanes.active().set_bits(), [&](unsigned Each) {
      return Operand[Each] < 0 && Operand[Each] > -Large;
    });
    if (Item == Lanes.active().set_bits_end() ||
        (Operand.Marks & (taint::Inputs | taint::GlobalSize | taint::LocalSize) &&
         !wrapsForAnyGuess(Lanes, Seen.Values[0], *Item)) ||
        !Guards.aloneDecide(Lanes.block(), /*WhateverTheCounts=*/true) ||
        // A global offset would move the ids.
        Model.Sites.asks(Query::GlobalOffset) || !isUsed(*Seen.Before))
      return;
    Done.insert(Unsigned);
    Found.push_back({How, placeOf(*Unsigned), placeOf(*Seen.Before),
                     Seen.Values[0]->getType()->getIntegerBitWidth(), Operand[*Item],
                     witnessOf(Setting, Lanes.group(), *Item, Marks)});
    Found.back().Proof.Assumed.GlobalSize |= !Setting.Run.GlobalGiven;
  }

  const BitVector &Accused;
  std::optional<MapVector<const Instruction *, unsigned>> Addresses;
  std::vector<Suspect> Suspects;
  std::vector<Watch> Watches;
  std::set<const Instruction *> Done;
  std::vector<Wrap> Found;
};

} // namespace

std::vector<Wrap> findWraps(const Inquiry &In, const BitVector &Accused) {
  return WrapWatcher(In, Accused).run();
}

} // namespace kernlint
