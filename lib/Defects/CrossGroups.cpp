// Loads of what another group stores in the same launch, which no barrier can order. The first
// group is run with those that it is likeliest to meet: its neighbours, its opposites and the last.
#include "Finders.h"

#include "kernlint/Kernel/BackwardWalk.h"

#include <set>

namespace kernlint {
namespace {

using namespace llvm;
using SitePair = std::pair<unsigned, unsigned>;

/// Memory stays bounded however much a group touches.
constexpr size_t MostTouches = 1 << 16;

class Ledger : public Observer {
public:
  Ledger(const Inquiry &In, const Scenario &Setting, const BitVector &Watched)
      : In(In), Setting(Setting), Watched(Watched) {
    const Index Last = Setting.Run.lastGroup();
    std::set<Index> Wanted = {Index{}, Last};
    for (unsigned D = 0; D < 3; ++D) {
      for (const int64_t Place : {std::min<int64_t>(1, Last[D]), (Last[D] + 1) / 2, Last[D]}) {
        Index Group = {};
        Group[D] = Place;
        Wanted.insert(Group);
      }
    }
    Groups.assign(Wanted.begin(), Wanted.end());
    Evaluator Lanes(In.Model, Setting);
    for (; Current < Groups.size(); ++Current)
      Lanes.run(Groups[Current], *this);
    for (const Touch &Load : Loads)
      if (const auto Store = Stores.find(Load.Address);
          Store != Stores.end() && Store->second.Group != Load.Group)
        Met.try_emplace({Store->second.Site, Load.Site}, describe(Store->second, Load));
  }

  std::map<SitePair, Hazard> Met;

private:
  struct Touch {
    int64_t Address = 0;
    unsigned Site = 0;
    unsigned Item = 0;
    unsigned Group = 0;
    Taint Marks = 0;
  };

  void onAccess(const Evaluator &Lanes, unsigned Number, const Register &Address, const Register &,
                const Register &) override {
    const Taint Marks = Address.Marks | Lanes.control();
    if (!Watched[Number] || Marks & taint::Unreliable)
      return;
    const bool Reads = In.Model.Sites.Accesses[Number].Kind == AccessKind::Load;
    for (const unsigned Item : Lanes.active().set_bits()) {
      const Touch Now{Address[Item], Number, Item, Current, Marks};
      if (Reads && Loads.size() < MostTouches)
        Loads.push_back(Now);
      else if (!Reads && Stores.size() < MostTouches)
        Stores.try_emplace(Now.Address, Now);
    }
  }

  Hazard describe(const Touch &Store, const Touch &Load) const {
    Witness Proof = witnessOf(Setting, Groups[Load.Group], Load.Item, Store.Marks | Load.Marks);
    Proof.OtherGroup = Groups[Store.Group];
    Proof.Other = Setting.shapeOf(Groups[Store.Group]).at(Store.Item);
    Proof.Assumed.GlobalSize = !Setting.Run.GlobalGiven;
    Proof.Assumed.LocalSize = !Setting.Run.localIsFixed();
    return {.Why = Hazard::Cause::OtherGroup,
            .First = Store.Site,
            .Second = Load.Site,
            .Offset = offsetOf(Load.Address),
            .Proof = Proof};
  }

  const Inquiry &In;
  const Scenario &Setting;
  const BitVector &Watched;
  std::vector<Index> Groups;
  unsigned Current = 0;
  std::vector<Touch> Loads;
  DenseMap<int64_t, Touch, AddressKeys> Stores;
};

class CrossGroupSearch : Inquiry {
public:
  CrossGroupSearch(const Inquiry &In, ArrayRef<Hazard> Known)
      : Inquiry(In), Sites(In.Model.Sites.Accesses), Watched(Sites.size()) {
    for (const Hazard &Each : Known)
      Settled.insert(Sites[Each.Second].Object);
  }

  std::vector<Hazard> run() && {
    if (Setting.Run.groups().count() < 2 || ordersItself())
      return {};
    std::map<unsigned, std::array<SmallVector<unsigned>, 2>> ByObject;
    for (const auto [Number, Site] : enumerate(Sites))
      if (Site.Memory == Space::Global && !Site.Ambiguous && !Site.Count && !Site.Atomic &&
          Model.Sites.Objects[Site.Object].Written && !Settled.contains(Site.Object))
        ByObject[Site.Object][Site.Kind == AccessKind::Load].push_back(Number);
    for (const auto &[Stores, Loads] : make_second_range(ByObject))
      sortOut(Stores, Loads);
    if (Watched.any())
      addMeetings();
    return std::move(Found);
  }

private:
  /// As when the last group to finish adds up the others' results.
  bool ordersItself() const {
    return any_of(Sites, [](const AccessSite &Site) {
      return Site.Memory == Space::Global && Site.Atomic && !Site.At->use_empty();
    });
  }

  void sortOut(ArrayRef<unsigned> Stores, ArrayRef<unsigned> Loads) {
    for (const unsigned Load : Loads) {
      const Polynomial From = Model.Algebra.addressOf(Sites[Load]);
      const auto IsOwn = [&](unsigned Store) {
        return Model.Algebra.addressOf(Sites[Store]) == From;
      };
      if (Stores.empty() || any_of(Stores, IsOwn))
        continue;
      if (Counted.Seen.Accesses[Load].Address & taint::Data) {
        addGather(Stores, Load);
        continue;
      }
      Watched.set(Load);
      for (const unsigned Each : Stores)
        Watched.set(Each);
    }
  }

  /// An index that is nothing but another buffer's data can be any element, and so one of the run
  /// that the groups fill from the start.
  void addGather(ArrayRef<unsigned> Stores, unsigned Load) {
    const AccessSite &Read = Sites[Load];
    const auto FieldOf = [&](const AccessSite &Site) {
      return Model.Algebra.addressOf(Site).constantTerm() % Facts.Buffers[Site.Object].ElementBytes;
    };
    const Polynomial From = Model.Algebra.addressOf(Read) - Polynomial::constant(FieldOf(Read));
    if (From.terms().size() != 1 || From.terms()[0].Symbols.size() != 1 ||
        Counted.Seen.Accesses[Load].Address & (taint::Lost | taint::Inputs) ||
        Settled.contains(Read.Object))
      return;
    // Following links in place, as in pointer jumping, is meant to race.
    for (BackwardWalk Walk({Read.Pointer, Read.Index}); const Instruction *Next = Walk.next();) {
      const Value *Pointer = getLoadStorePointerOperand(Next);
      if (Pointer && Model.Sites.objectsBehind(Pointer).front() == Read.Object)
        return;
      Walk.through(*Next);
    }
    for (const unsigned Store : Stores) {
      const AccessSite &Write = Sites[Store];
      const AccessNotes &Notes = Counted.Seen.Accesses[Store];
      const int64_t Apart = FieldOf(Write) - FieldOf(Read);
      if (Notes.Address & (taint::Unreliable | taint::Inputs) || !(Notes.Address & taint::Group) ||
          Notes.Low >= Facts.Buffers[Write.Object].ElementBytes ||
          !Guards.aloneDecide(Write.Block, /*WhateverTheCounts=*/true, /*InStrides=*/true) ||
          Apart >= Read.Shape.bytes() || -Apart >= Write.Shape.bytes())
        continue;
      Witness Proof = witnessOf(Setting, Setting.Run.groups().at(1), 0, taint::Memory);
      Proof.OtherGroup = Index{};
      Found.push_back({.Why = Hazard::Cause::OtherGroup,
                       .First = Store,
                       .Second = Load,
                       .Offset = Notes.Low,
                       .Proof = Proof});
      Settled.insert(Read.Object);
      return;
    }
  }

  /// The host may launch just so many work-items that `a[i] += a[i + 1024]` is right.
  bool takesLargeLaunch(const Hazard &Race) const {
    const Polynomial Apart =
        Model.Algebra.addressOf(Sites[Race.Second]) - Model.Algebra.addressOf(Sites[Race.First]);
    const std::optional<int64_t> Step =
        Model.Algebra.slope(Model.Algebra.addressOf(Sites[Race.First]), 0)
            .value_or(Polynomial())
            .asConstant();
    const bool Fixed = !Apart.mentions([&](unsigned Each) {
      return Model.Algebra[Each].Is == Symbol::Kind::Input ||
             Model.Algebra[Each].Is == Symbol::Kind::Trip;
    }) && !Apart.asConstant();
    return !Fixed && (!Apart.asConstant() || std::abs(*Apart.asConstant()) >=
                                                 Model.Target.Lanes * std::abs(Step.value_or(0)));
  }

  void addMeetings() {
    // Without a group's id, local ids say that the kernel is written for one group.
    if (!Setting.Run.GlobalGiven && !Model.Sites.asks(Query::GroupId) &&
        (Model.Sites.asks(Query::LocalId) || !Model.Sites.asks(Query::GlobalId)))
      return;
    std::map<SitePair, Hazard> Met = Ledger(*this, Setting, Watched).Met;
    const auto Moves = [&](const SitePair &Key) {
      return (Counted.Seen.Accesses[Key.first].Address |
              Counted.Seen.Accesses[Key.second].Address) &
             taint::Inputs;
    };
    std::erase_if(Met, [&](const auto &Entry) {
      return (!Setting.Run.GlobalGiven && takesLargeLaunch(Entry.second)) ||
             !Guards.aloneDecide(Sites[Entry.first.first].Block, true, true) ||
             !Guards.aloneDecide(Sites[Entry.first.second].Block, true, true);
    });
    if (any_of(make_first_range(Met), Moves)) {
      const Scenario Other = with(StandIns::Unrelated);
      const std::map<SitePair, Hazard> Again = Ledger(*this, Other, Watched).Met;
      std::erase_if(
          Met, [&](auto &Entry) { return Moves(Entry.first) && !Again.contains(Entry.first); });
    }
    for (const Hazard &Each : make_second_range(Met))
      if (Settled.insert(Sites[Each.Second].Object).second)
        Found.push_back(Each);
  }

  const std::vector<AccessSite> &Sites;
  /// Objects that have their finding.
  std::set<unsigned> Settled;
  BitVector Watched;
  std::vector<Hazard> Found;
};

} // namespace

std::vector<Hazard> findCrossGroupRaces(const Inquiry &In, ArrayRef<Hazard> Known) {
  return CrossGroupSearch(In, Known).run();
}

} // namespace kernlint
