// Addresses that are not what their arithmetic would give if it had room.
#include "Finders.h"

#include "kernlint/Kernel/BackwardWalk.h"

#include "llvm/IR/Instructions.h"

#include <algorithm>
#include <set>

namespace kernlint {
namespace {

using namespace llvm;

/// The 24-bit multiplications whose results are added or scaled into the address.
SmallVector<const CallBase *, 1> shortProducts(const AccessSite &Site) {
  SmallVector<const CallBase *, 1> Found;
  for (BackwardWalk Walk({Site.Pointer, Site.Index}); const Instruction *Next = Walk.next();) {
    const bool Short = classify(*Next).has(Builtin::ShortProduct);
    if (Short)
      Found.push_back(cast<CallBase>(Next));
    if (Short || isa<GetElementPtrInst, SExtInst, ZExtInst, AddrSpaceCastInst>(Next) ||
        is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul, Instruction::Shl},
                     Next->getOpcode()))
      Walk.through(*Next);
  }
  return Found;
}

class RangeWatcher : public Observer, Inquiry {
public:
  explicit RangeWatcher(const Inquiry &In) : Inquiry(In) {}

  std::vector<Overflow> Found;

private:
  void onAccess(const Evaluator &Lanes, unsigned Number, const Register &Address, const Register &,
                const Register &) override {
    const Taint Marks = Address.Marks | Lanes.control();
    if (!(Marks & (taint::Inputs | taint::LocalSize)) &&
        isSure(Model.Sites.Accesses[Number], Marks) &&
        !std::ranges::count(Found, Number, &Stray::Access))
      checkRange(Lanes, Number, Address);
  }

  /// The formula's value with no wrapping, if the ids and the trips decide it.
  std::optional<__int128> exactly(const Polynomial &Formula, const Evaluator &Lanes,
                                  unsigned Item) const {
    constexpr __int128 Huge = __int128{1} << 62;
    const Index Local = Setting.shapeOf(Lanes.group()).at(Item);
    __int128 Sum = 0;
    for (const Polynomial::Term &Term : Formula.terms()) {
      __int128 Product = Term.Coefficient;
      for (const unsigned Each : Term.Symbols) {
        const Symbol &Part = Model.Algebra[Each];
        const unsigned D = std::min(Part.Number, 2U);
        const auto *Loop =
            find_if(Lanes.loops(), [&](auto &Frame) { return Frame.Loop == Part.Number; });
        const std::optional<int64_t> Value =
            Part.Is == Symbol::Kind::Trip
                ? (Loop == Lanes.loops().end() ? std::nullopt : std::optional(Loop->Trip))
            : Part.is(Query::GlobalId) ? Setting.globalId(Lanes.group(), Item, D)
            : Part.is(Query::LocalId)  ? Local[D]
            : Part.is(Query::GroupId)  ? Lanes.group()[D]
                                       : valueOf(Polynomial::symbol(Each), Model, Setting);
        if (!Value || Product > Huge || Product < -Huge)
          return std::nullopt;
        Product *= *Value;
      }
      Sum += Product;
    }
    return Sum > Huge || Sum < -Huge ? std::nullopt : std::optional(Sum);
  }

  void checkRange(const Evaluator &Lanes, unsigned Number, const Register &Address) {
    const AccessSite &Site = Model.Sites.Accesses[Number];
    const auto Item = static_cast<unsigned>(Lanes.active().find_last());
    const int64_t Offset = offsetOf(Address[Item]);
    const auto Report = [&](StringRef Function, bool Signed, __int128 Value) {
      Found.push_back({{Number, Offset, witnessOf(Setting, Lanes.group(), Item, 0)},
                       Function.str(),
                       Signed,
                       static_cast<int64_t>(Value)});
    };
    const std::optional<__int128> Meant = exactly(Model.Algebra.addressOf(Site), Lanes, Item);
    // A formula sees through clamps, so it is trusted only where the low bits bear it out.
    if (!Meant || (*Meant - Offset) % (1 << 24) != 0)
      return;
    for (const CallBase *Call : shortProducts(Site)) {
      const Builtin Called = classify(*Call);
      const auto Left = exactly(Model.Algebra.of(Call->getArgOperand(0)), Lanes, Item);
      const auto Right = exactly(Model.Algebra.of(Call->getArgOperand(1)), Lanes, Item);
      for (const std::optional<__int128> &Each : {Left, Right})
        if (Left && Right && *Left != 0 && *Right != 0 &&
            (Called.Signed ? !isIntN(24, *Each) : *Each >= 1 << 24))
          return Report(Called.Name, Called.Signed, *Each);
    }
    if (*Meant > INT32_MAX && *Meant != Offset && (*Meant - Offset) % (int64_t{1} << 32) == 0)
      Report("", Offset < 0, *Meant);
  }
};

} // namespace

std::vector<Overflow> findOverflows(const Inquiry &In) {
  const Scenario &Setting = In.Setting;
  if (!Setting.Run.GlobalGiven)
    return {};
  RangeWatcher Watcher(In);
  Evaluator Lanes(In.Model, Setting);
  for (const Index &Each : std::set{In.Guards.edgeGroup(Setting), Setting.Run.lastGroup()})
    Lanes.run(Each, Watcher);
  return std::move(Watcher.Found);
}

} // namespace kernlint
