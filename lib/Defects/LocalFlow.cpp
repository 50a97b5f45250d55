// Follows values through local memory in one group: what is read that nobody wrote, and what is
// written that nobody reads. Reading garbage is common and harmless where the result is thrown
// away, so it counts only once it reaches a store to global memory.
#include "Finders.h"

#include "llvm/IR/PatternMatch.h"

#include <algorithm>

#include "kernlint/Kernel/BackwardWalk.h"

namespace kernlint {
namespace {

using namespace llvm;

constexpr int64_t LargestArray = 1 << 16;
constexpr int64_t WholeTrips = 256;

/// What holds for the kernel's local arrays in every run.
struct Layout {
  Layout(const KernelModel &Model, const Census &Counted, const SizeGuards &Guards)
      : Followed(Model.Sites.Objects.size(), true), Sure(Model.Sites.Accesses.size()),
        Sources(Sure.size()) {
    for (const auto [Number, Site] : enumerate(Model.Sites.Accesses)) {
      if (Site.Memory != Space::Local)
        continue;
      Sure[Number] =
          !Site.Count && !Site.Ambiguous &&
          !(Counted.Seen.Accesses[Number].Address &
            (taint::Inputs | taint::Memory | taint::Data | taint::Lost)) &&
          Guards.aloneDecide(Site.Block, /*WhateverTheCounts=*/Site.Kind == AccessKind::Load);
      for (const unsigned Object : Model.Sites.objectsBehind(Site.Pointer))
        Followed[Object] = Followed[Object] && (Sure[Number] || Site.Kind != AccessKind::Store);
      if (Site.Kind != AccessKind::Store)
        Loads[Site.At] = Number;
      Blind |= Site.Object == UnknownObject;
    }
  }

  /// The local loads that a value is computed from. One that a condition may discard is left out.
  void traceSources(const KernelModel &Model) {
    for (const auto [Number, Site] : enumerate(Model.Sites.Accesses)) {
      const bool Swaps = classify(*Site.At).has(Builtin::Swaps);
      BackwardWalk Walk({Site.written(), Swaps ? Site.At->getOperand(1) : nullptr});
      while (const Instruction *Next = Walk.next()) {
        if (const auto Load = Loads.find(Next); Load != Loads.end()) {
          Sources[Number].push_back(Load->second);
        } else if (Model.Flow.joinsArms(*Next)) {
          for (const Value *Each : Next->operand_values())
            if (!Model.Flow.Dominators.dominates(Each, Next))
              Walk.add({Each});
        } else if (!isa<SelectInst, LoadInst>(Next) && !classify(*Next).has(Builtin::Selects)) {
          Walk.through(*Next);
        }
      }
    }
  }

  /// By object: every store to it is at a known place.
  std::vector<bool> Followed;
  /// By access: its place, and whether it happens, are known.
  std::vector<bool> Sure;
  std::vector<SmallVector<unsigned, 2>> Sources;
  DenseMap<const Value *, unsigned> Loads;
  bool Blind = false;
};

class FlowWatcher : public Observer {
public:
  FlowWatcher(const KernelModel &Model, const Layout &Known, const Scenario &Setting,
              const Index &Group)
      : Model(Model), Known(Known), Setting(Setting), Arrays(Known.Followed.size()),
        Garbage(Known.Sure.size()) {
    for (const auto [Each, Followed] : zip(Arrays, Known.Followed))
      Each.WritesSeen = Followed;
    Effort Limits;
    Limits.Work *= 8;
    Limits.RegularTrips = Limits.IrregularTrips = WholeTrips;
    Evaluator(Model, Setting, Limits).run(Group, *this);
  }

  /// A store to an array that is folded into itself, which nothing read afterwards.
  std::optional<Stray> unread() const {
    for (const Array &Each : Arrays)
      for (const auto [Offset, Byte] : enumerate(Each.Bytes))
        if (Each.Folds && Each.WritesSeen && Each.ReadsSeen && Byte.Writer >= 0 && !Byte.Read)
          return Stray{static_cast<unsigned>(Byte.Writer), static_cast<int64_t>(Offset),
                       witnessOf(Setting, {}, Byte.Item, Conditions)};
    return std::nullopt;
  }

  /// By the access that read it.
  std::map<unsigned, Stray> Unset;

private:
  struct Cell {
    int Writer = -1;
    unsigned Item = 0;
    /// An index into `Origins`, if it holds garbage.
    int Origin = -1;
    bool Read = false;
  };
  struct Array {
    std::vector<Cell> Bytes;
    bool WritesSeen = true;
    bool ReadsSeen = true;
    bool Folds = false;
    /// Atomics were let loose on it before anything was stored.
    int Origin = -1;
  };

  void onBranch(const Evaluator &, Taint Marks, ArrayRef<Mask> Ways) override {
    Conditions |= Ways.empty() ? 0 : Marks & ~taint::Unreliable;
  }
  void onCutShort(const Evaluator &Lanes, unsigned Loop) override { onGap(Lanes, Loop); }

  void onGap(const Evaluator &, std::optional<unsigned> Loop) override {
    for (const AccessSite &Site : Model.Sites.Accesses)
      if (!Loop || Model.Flow.Loops[*Loop]->contains(Site.At))
        (Site.Kind == AccessKind::Load ? Arrays[Site.Object].ReadsSeen
                                       : Arrays[Site.Object].WritesSeen) = false;
    for (Array &Each : Arrays)
      Each.WritesSeen &= Loop.has_value();
  }

  int garbageIn(unsigned Store, unsigned Item) const {
    for (const unsigned Load : Known.Sources[Store])
      if (!Garbage[Load].empty() && Garbage[Load][Item] >= 0)
        return Garbage[Load][Item];
    return -1;
  }

  int addOrigin(const Evaluator &Lanes, unsigned Number, unsigned Item, int64_t Offset) {
    Origins.push_back({Number, Offset,
                       witnessOf(Setting, Lanes.group(), Item,
                                 Conditions | (Lanes.control() & ~taint::Unreliable))});
    return static_cast<int>(Origins.size() - 1);
  }

  void onAccess(const Evaluator &Lanes, unsigned Number, const Register &Address, const Register &,
                const Register &) override {
    const AccessSite &Site = Model.Sites.Accesses[Number];
    Array &Own = Arrays[Site.Object];
    if (Site.Memory != Space::Local) {
      for (const unsigned Item : Lanes.active().set_bits())
        if (const int Origin =
                Origins.empty() || Lanes.control() & taint::Data ? -1 : garbageIn(Number, Item);
            Origin >= 0)
          Unset.try_emplace(Origins[Origin].Access, Origins[Origin]);
      return;
    }
    if (Site.Kind == AccessKind::Atomic) {
      const bool Adds = !classify(*Site.At).has(Builtin::Overwrites);
      if (Adds && Own.WritesSeen && Own.Bytes.empty() && Own.Origin < 0)
        Own.Origin =
            addOrigin(Lanes, Number, Lanes.active().find_first(),
                      Known.Sure[Number] ? offsetOf(Address[Lanes.active().find_first()]) : 0);
      Own.WritesSeen &= Adds;
      Own.ReadsSeen = false;
      return;
    }
    if (!Known.Sure[Number] || Address.Marks & taint::Unreliable) {
      (Site.Kind == AccessKind::Load ? Own.ReadsSeen : Own.WritesSeen) = false;
      return;
    }
    Own.Folds |= any_of(Known.Sources[Number], [&](unsigned Load) {
      return Model.Sites.Accesses[Load].Object == Site.Object;
    });
    for (const unsigned Item : Lanes.active().set_bits())
      if (const int64_t Offset = offsetOf(Address[Item]); Own.WritesSeen && Offset >= 0)
        touch(Lanes, Number, Item, Offset);
  }

  void touch(const Evaluator &Lanes, unsigned Number, unsigned Item, int64_t Offset) {
    const AccessSite &Site = Model.Sites.Accesses[Number];
    Array &Own = Arrays[Site.Object];
    Own.WritesSeen = Offset < LargestArray;
    if (!Own.WritesSeen)
      return;
    Own.Bytes.resize(std::max<size_t>(Own.Bytes.size(), Offset + Site.Shape.bytes()));
    const MutableArrayRef<Cell> Cells(&Own.Bytes[Offset], Site.Shape.bytes());
    if (Site.Kind == AccessKind::Store) {
      std::ranges::fill(Cells, Cell{static_cast<int>(Number), Item,
                                    Origins.empty() ? -1 : garbageIn(Number, Item)});
      return;
    }
    for (Cell &Each : Cells)
      Each.Read = true;
    const bool Written = any_of(Cells, [](const Cell &Each) { return Each.Writer >= 0; });
    if (Written && Cells[0].Origin < 0)
      return;
    Garbage[Number].resize(Lanes.active().size(), -1);
    if (int &Held = Garbage[Number][Item]; Held < 0)
      Held = Written           ? Cells[0].Origin
             : Own.Origin >= 0 ? Own.Origin
                               : addOrigin(Lanes, Number, Item, Offset);
  }

  const KernelModel &Model;
  const Layout &Known;
  const Scenario &Setting;
  std::vector<Array> Arrays;
  std::vector<Stray> Origins;
  /// By load and work-item: the origin of garbage that it has fetched.
  std::vector<std::vector<int>> Garbage;
  /// Of the branches at which work-items parted.
  Taint Conditions = 0;
};

/// Whether a counter starts at the size, or at half of it, and is halved downwards.
bool halvesFrom(const PHINode &Counter, int64_t Size) {
  using namespace PatternMatch;
  const auto Has = [&](auto Pattern) {
    return any_of(Counter.incoming_values(),
                  [&](const Value *Each) { return match(Each, Pattern); });
  };
  return Has(m_CombineOr(m_SpecificInt(Size), m_SpecificInt(Size / 2))) &&
         Has(m_CombineOr(m_Shr(m_Specific(&Counter), m_One()),
                         m_IDiv(m_Specific(&Counter), m_SpecificInt(2))));
}

std::optional<LostPart> findLostPart(const KernelModel &Model, const Layout &Known,
                                     Scenario Setting, Stray Unread) {
  Unread.Proof.Assumed.LocalSize = !Setting.Run.localIsFixed();
  const int64_t Size = Setting.Run.Local[0];
  for (auto Other = static_cast<int64_t>(std::bit_floor<uint64_t>(Size - 1));
       Other >= 8 && Other >= Size / 4; Other /= 2) {
    Setting.Run.Local.Size[0] = Other;
    if (const FlowWatcher Then(Model, Known, Setting, {}); !Then.unread() && Then.Unset.empty())
      return LostPart{Unread, Other};
  }
  // The size may be written into the loop, where no other launch changes it.
  if (std::has_single_bit<uint64_t>(Size) || none_of(Model.Flow.Loops, [&](const Loop *Each) {
        return any_of(Each->getHeader()->phis(),
                      [&](const PHINode &Phi) { return halvesFrom(Phi, Size); });
      }))
    return std::nullopt;
  return LostPart{Unread, static_cast<int64_t>(std::bit_floor<uint64_t>(Size))};
}

} // namespace

LocalFlows findLocalFlows(const Inquiry &In) {
  const KernelModel &Model = In.Model;
  const Measurements &Facts = In.Facts;
  const SizeGuards &Guards = In.Guards;
  const bool SizeKnown = Facts.Run.LocalOrigin != LocalSizeOrigin::Inferred;
  if (Facts.Work.LocalBytes == 0 || !Model.Sites.BlindCalls.empty())
    return {};
  Layout Known(Model, In.Counted, Guards);
  // With the local size open, only a guard or the lack of any store can be to blame.
  const auto NeverStored = [&](unsigned Object) {
    return none_of(Model.Sites.Accesses, [&](const AccessSite &Site) {
      return Site.Object == Object && Site.Kind == AccessKind::Store;
    });
  };
  if (Known.Blind || none_of(Known.Loads, [&](const auto &Load) {
        const unsigned Object = Model.Sites.Accesses[Load.second].Object;
        return Known.Sure[Load.second] && Known.Followed[Object] &&
               (SizeKnown || !Guards.All.empty() || NeverStored(Object));
      }))
    return {};
  Known.traceSources(Model);

  LocalFlows Found;
  const Scenario Ragged = In.with(StandIns::Ragged);
  const FlowWatcher First(Model, Known, In.Setting, {});
  std::map<unsigned, Stray> Unset = First.Unset;
  if (!Guards.All.empty())
    Unset.merge(FlowWatcher(Model, Known, Ragged, Guards.edgeGroup(Ragged)).Unset);
  for (auto &[Load, Each] : Unset) {
    const bool Always = NeverStored(Model.Sites.Accesses[Load].Object);
    Each.Proof.Assumed.LocalSize = !Facts.Run.localIsFixed() && !Always;
    if (Facts.Run.localIsFixed() || Always || !First.Unset.contains(Load))
      Found.UnsetReads.push_back(Each);
  }
  if (const std::optional<Stray> Unread = First.unread();
      Unread && SizeKnown && Unset.empty() && Unread->Proof.Assumed.Values.empty())
    Found.Lost = findLostPart(Model, Known, In.Setting, *Unread);
  return Found;
}

} // namespace kernlint
