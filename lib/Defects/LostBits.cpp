// Steps on the way to an address that have too few bits for their value. The address itself may
// look fine, as it does once a product that has overflowed is divided.
#include "Finders.h"

#include "kernlint/Kernel/BackwardWalk.h"
#include "kernlint/Kernel/Ranges.h"

#include <set>

namespace kernlint {
namespace {

using namespace llvm;
using Cause = LostBits::Cause;

class BitWatcher : public Observer, Inquiry {
public:
  BitWatcher(const Inquiry &In, const BitVector &Accused) : Inquiry(In), Accused(Accused) {}

  std::vector<LostBits> run() && {
    for (const auto &[Step, Access] : addressArithmetic(Model)) {
      if (Accused[Access] || !Step->getType()->isIntegerTy())
        continue;
      const bool Widens = isa<SExtInst, ZExtInst>(Step);
      if (Widens && Step->getOperand(0)->getType()->getIntegerBitWidth() < 32)
        addNarrowing(*Step, Access);
      else if (Widens || Step->isIntDivRem())
        addProducts(*Step, Access);
    }
    // How far an index goes is for the launch to say.
    if (Watches.empty() || !Setting.Run.GlobalGiven)
      return std::move(Found);
    const Bytecode &Code = Model.codeWatching(Watches);
    Evaluator Lanes(Model, Setting, {.Code = &Code});
    for (const Index &Group : std::set{Guards.edgeGroup(Setting), Setting.Run.lastGroup()})
      Lanes.run(Group, *this);
    return std::move(Found);
  }

private:
  struct Suspect {
    Cause Why;
    unsigned Access;
    bool Signed;
  };

  void addProducts(const Instruction &Use, unsigned Access) {
    if (!Use.getOperand(0)->getType()->isIntegerTy(32) ||
        is_contained({Instruction::URem, Instruction::SRem}, Use.getOpcode()))
      return;
    for (BackwardWalk Walk({Use.getOperand(0)}); const Instruction *Next = Walk.next();) {
      if (Next->getOpcode() == Instruction::Mul) {
        Suspects.push_back({Use.isCast() ? Cause::BeforeWidening : Cause::BeforeDivision, Access,
                            Next->hasNoSignedWrap()});
        Watches.push_back({Next, {Next->getOperand(0), Next->getOperand(1)}});
      }
      // After a subtraction, the sum may be in range again.
      if (is_contained({Instruction::Add, Instruction::Mul}, Next->getOpcode()))
        Walk.through(*Next);
    }
  }

  void addNarrowing(const Instruction &Widening, unsigned Access) {
    const auto *Narrow = dyn_cast<CastInst>(Widening.getOperand(0));
    if (!isa_and_nonnull<TruncInst, FPToUIInst, FPToSIInst>(Narrow))
      return;
    const unsigned Bits = Narrow->getType()->getIntegerBitWidth();
    const Buffer &Array = Facts.bufferOf(Access);
    // Taking the low byte is how a small table is indexed.
    if (Bits < 8 || (Array.Bytes ? *Array.Bytes / Array.ElementBytes <= 1 << Bits : Bits < 16))
      return;
    const Value *Whole = Narrow->getOperand(0);
    if (isa<TruncInst>(Narrow) && !Model.Algebra.of(Whole).mentions([&](unsigned Each) {
          return Model.Algebra[Each].Is == Symbol::Kind::Opaque;
        })) {
      Suspects.push_back({Cause::Narrowed, Access, isa<SExtInst>(Widening)});
      Watches.push_back({Narrow, {Whole}});
    } else if (mayRun(*Widening.getParent())) {
      checkAgainstTests(*Narrow, Widening, Access);
    }
  }

  /// Data has no witness, unless a test of it expects more than the narrow type can bring.
  void checkAgainstTests(const CastInst &Narrow, const Instruction &Widening, unsigned Access) {
    for (SmallVector<const Instruction *> Pending = {&Widening}; !Pending.empty();) {
      const Instruction *Number = Pending.pop_back_val();
      const APInt Most = rangeOf(*Number).getSignedMax();
      for (const User *Reader : Number->users()) {
        const auto *Step = cast<Instruction>(Reader);
        const auto *Test = dyn_cast<ICmpInst>(Step);
        if (is_contained({Instruction::Add, Instruction::Mul, Instruction::Shl},
                         Step->getOpcode()) &&
            !rangeOf(*Step).isFullSet())
          Pending.push_back(Step);
        if (!Test || Test->isEquality())
          continue;
        const Polynomial Bound = Model.Algebra.of(Test->getOperand(Test->getOperand(0) == Number));
        const bool Given = !Bound.mentions([&](unsigned Each) {
          return Each >= Setting.Inputs.size() || !Setting.Inputs[Each].Given;
        });
        const int64_t Expected = Given ? valueOf(Bound, Model, Setting).value_or(0) : 0;
        if (Most.getSExtValue() < Expected - 1 && Expected < INT32_MAX) {
          Found.push_back({Cause::NarrowedData, placeOf(Narrow), Access,
                           Narrow.getType()->getIntegerBitWidth(), Expected, Most.getSExtValue(),
                           witnessOf(Setting, {}, 0, taint::Memory), placeOf(*Test)});
          return;
        }
      }
    }
  }

  void onWatch(const Evaluator &Lanes, unsigned Number, const Register &First,
               const Register &Second) override {
    const auto [Why, Access, Signed] = Suspects[Number];
    const Instruction &Step = *Watches[Number].Before;
    const Taint Marks = First.Marks | Second.Marks | Lanes.control();
    // A work-item that a guard turns away later may compute what it likes.
    const auto Uses = [&](unsigned Item) {
      return Guards.admit(Setting, Lanes.group(), Item, Model.Sites.Accesses[Access].Block);
    };
    if (Marks & (taint::Unreliable | taint::Inputs | taint::LocalSize) || Done.contains(&Step) ||
        !Guards.aloneDecide(Model.Sites.Accesses[Access].Block))
      return;
    const unsigned Bits = Step.getType()->getIntegerBitWidth();
    for (const unsigned Item : Lanes.active().set_bits()) {
      const int64_t Meant = Why == Cause::Narrowed ? First[Item] : First[Item] * Second[Item];
      if (Meant <= static_cast<int64_t>(Signed ? maxIntN(Bits) : maxUIntN(Bits)) || !Uses(Item))
        continue;
      Done.insert(&Step);
      Found.push_back({Why, placeOf(Step), Access, Bits, Meant,
                       Signed ? wrapTo(Meant, Bits) : static_cast<int64_t>(asUnsigned(Meant, Bits)),
                       witnessOf(Setting, Lanes.group(), Item, Marks)});
      return;
    }
  }

  const BitVector &Accused;
  std::vector<Suspect> Suspects;
  std::vector<Watch> Watches;
  std::set<const Instruction *> Done;
  std::vector<LostBits> Found;
};

} // namespace

std::vector<LostBits> findLostBits(const Inquiry &In, const BitVector &Accused) {
  return BitWatcher(In, Accused).run();
}

} // namespace kernlint
