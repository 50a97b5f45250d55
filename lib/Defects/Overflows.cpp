// Addresses that are misaligned, or that are not what their arithmetic would give if it had room.
#include "Finders.h"

#include "llvm/IR/Instructions.h"

#include <algorithm>
#include <set>

#include "kernlint/Kernel/BackwardWalk.h"

namespace kernlint {
namespace {

using namespace llvm;

/// 0 unless the access demands more than its array's elements promise.
int64_t extraAlignment(const AccessSite &Site, const Buffer &Array) {
  return !Site.Ambiguous && Array.ElementBytes % Site.Alignment != 0 ? Site.Alignment : 0;
}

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

class AddressWatcher : public Observer, Inquiry {
public:
  explicit AddressWatcher(const Inquiry &In) : Inquiry(In) {}

  BadAddresses Result;

private:
  void onAccess(const Evaluator &Lanes, unsigned Number, const Register &Address, const Register &,
                const Register &) override {
    const AccessSite &Site = Model.Sites.Accesses[Number];
    const Taint Marks = Address.Marks | Lanes.control();
    if (Site.How == AccessSite::Via::Image || Site.Count || Site.Ambiguous ||
        Marks & taint::Unreliable || !Guards.aloneDecide(Site.Block, true))
      return;
    if (!std::ranges::count(Result.Misalignments, Number, &Stray::Access))
      checkAlignment(Lanes, Number, Address);
    if (Setting.Run.GlobalGiven && !(Marks & (taint::Inputs | taint::LocalSize)) &&
        !std::ranges::count(Result.Overflows, Number, &Stray::Access))
      checkRange(Lanes, Number, Address);
  }

  void checkAlignment(const Evaluator &Lanes, unsigned Number, const Register &Address) {
    const int64_t Needed = extraAlignment(Model.Sites.Accesses[Number], Facts.bufferOf(Number));
    if (!Needed)
      return;
    // Whatever a guessed pitch or offset is, two neighbours cannot both be aligned if their step is
    // not.
    const std::optional<Stride> &Step = Facts.Accesses[Number].Strides[0];
    const bool ByStep =
        Step && Step->IsConstant && *Step->Bytes % Needed != 0 && Setting.Run.Local[0] > 1;
    const bool Guessed = Address.Marks & (taint::Inputs | taint::GlobalSize | taint::LocalSize);
    for (const unsigned Item : Lanes.active().set_bits()) {
      const bool HasNeighbour = Item % Setting.Run.Local[0] > 0 && Lanes.active().test(Item - 1);
      if (offsetOf(Address[Item]) % Needed != 0 && (!Guessed || (ByStep && HasNeighbour))) {
        Result.Misalignments.push_back(
            {{Number, offsetOf(Address[Item]),
              witnessOf(Setting, Lanes.group(), Item, Address.Marks | Lanes.control())},
             Needed});
        return;
      }
    }
  }

  /// The formula's value with no wrapping, if the ids and the trips decide it.
  std::optional<__int128> exactly(const Polynomial &Formula, const Evaluator &Lanes,
                                  unsigned Item) const {
    constexpr __int128 Huge = __int128{1} << 62;
    const Launch &Run = Setting.Run;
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
            : Part.is(Query::GlobalId) ? Run.Offset[D] + Lanes.group()[D] * Run.Local[D] + Local[D]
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
      Result.Overflows.push_back({{Number, Offset, witnessOf(Setting, Lanes.group(), Item, 0)},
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

BadAddresses findBadAddresses(const Inquiry &In) {
  const Scenario &Setting = In.Setting;
  std::set<Index> Groups;
  if (any_of(In.Model.Sites.Accesses, [&](const AccessSite &Site) {
        return extraAlignment(Site, In.Facts.Buffers[Site.Object]);
      }))
    Groups.insert(Index{});
  if (Setting.Run.GlobalGiven)
    Groups.insert({In.Guards.edgeGroup(Setting), lastGroup(Setting.Run)});
  // The second row, and the second group, are where an odd pitch first shows.
  for (unsigned D = 0; D < 3 && Groups.contains(Index{}); ++D)
    if (Setting.Run.groups()[D] > 1)
      Groups.insert(Index{D == 0, D == 1, D == 2});
  if (Groups.empty())
    return {};
  AddressWatcher Watcher(In);
  Evaluator Lanes(In.Model, Setting);
  for (const Index &Each : Groups)
    Lanes.run(Each, Watcher);
  return std::move(Watcher.Result);
}

} // namespace kernlint
