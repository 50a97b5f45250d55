// Addresses that are misaligned, or that are not what their arithmetic would give if it had room.
#include "Facts/Finders.h"

#include "Facts/SizeGuards.h"
#include "Guess/Guess.h"

#include "llvm/IR/Instructions.h"

#include <algorithm>
#include <set>

namespace kernlint {
namespace {

using namespace llvm;

/// 0 unless the access demands more than its array's elements promise.
int64_t extraAlignment(const AccessSite &Site, const Buffer &Array) {
  if (!isa<LoadInst, StoreInst>(Site.At) || Site.Ambiguous)
    return 0;
  const auto Needed = static_cast<int64_t>(std::min<uint64_t>(
      getLoadStoreAlignment(Site.At).value(), std::bit_ceil(Site.Shape.bytes())));
  return Array.ElementBytes % Needed != 0 ? Needed : 0;
}

/// The 24-bit multiplications whose results are added or scaled into the address.
SmallVector<const CallBase *, 1> shortProducts(const AccessSite &Site) {
  SmallVector<const CallBase *, 1> Found;
  SmallVector<const Value *> Pending = {Site.Pointer, Site.Index};
  for (SmallPtrSet<const Value *, 16> Seen; !Pending.empty();) {
    const auto *Next = dyn_cast_or_null<Instruction>(Pending.pop_back_val());
    if (!Next || !Seen.insert(Next).second)
      continue;
    const auto *Call = dyn_cast<CallBase>(Next);
    const bool Short = Call && (classify(*Call).Name == "mad24" || classify(*Call).Name == "mul24");
    if (Short)
      Found.push_back(Call);
    if (Short || isa<GetElementPtrInst, SExtInst, ZExtInst, AddrSpaceCastInst>(Next) ||
        is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul, Instruction::Shl},
                     Next->getOpcode()))
      append_range(Pending, Next->operand_values());
  }
  return Found;
}

class AddressWatcher : public Observer {
public:
  AddressWatcher(KernelFacts &Facts, const KernelModel &Model, const Scenario &Setting,
                 const SizeGuards &Guards)
      : Facts(Facts), Model(Model), Setting(Setting), Guards(Guards) {}

private:
  void onAccess(const Evaluator &Lanes, unsigned Number, const Register &Address, const Register &,
                const Register &) override {
    const AccessSite &Site = Model.Sites.Accesses[Number];
    const Taint Marks = Address.Marks | Lanes.control();
    if (Site.How == AccessSite::Via::Image || Site.Count || Site.Ambiguous ||
        Marks & taint::Unreliable || !Guards.aloneDecide(Site.Block, true))
      return;
    if (!std::ranges::count(Facts.Misalignments, Number, &Stray::Access))
      checkAlignment(Lanes, Number, Address);
    if (Setting.Run.GlobalGiven && !(Marks & (taint::Inputs | taint::LocalSize)) &&
        !std::ranges::count(Facts.Overflows, Number, &Stray::Access))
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
        Facts.Misalignments.push_back(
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
            : Part.is(Query::GlobalId) ? Lanes.group()[D] * Run.Local[D] + Local[D]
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
      Facts.Overflows.push_back({{Number, Offset, witnessOf(Setting, Lanes.group(), Item, 0)},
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

  KernelFacts &Facts;
  const KernelModel &Model;
  const Scenario &Setting;
  const SizeGuards &Guards;
};

} // namespace

void findBadAddresses(KernelFacts &Facts, const KernelModel &Model, const Scenario &Setting,
                      const SizeGuards &Guards) {
  std::set<Index> Groups;
  if (any_of(Model.Sites.Accesses, [&](const AccessSite &Site) {
        return extraAlignment(Site, Facts.Buffers[Site.Object]);
      }))
    Groups.insert(Index{});
  if (Setting.Run.GlobalGiven)
    Groups.insert({Guards.edgeGroup(Setting), lastGroup(Setting.Run)});
  // The second row, and the second group, are where an odd pitch first shows.
  for (unsigned D = 0; D < 3 && Groups.contains(Index{}); ++D)
    if (Setting.Run.groups()[D] > 1)
      Groups.insert(Index{D == 0, D == 1, D == 2});
  if (Groups.empty())
    return;
  AddressWatcher Watcher(Facts, Model, Setting, Guards);
  Evaluator Lanes(Model.Code, Model.Sites, Setting, Model.Target.Lanes, quickEffort());
  for (const Index &Each : Groups)
    Lanes.run(Each, Watcher);
  // What has overflowed is out of bounds only for that reason.
  std::erase_if(Facts.Overruns, [&](const Overrun &Each) {
    return std::ranges::count(Facts.Overflows, Each.Access, &Stray::Access);
  });
}

} // namespace kernlint
