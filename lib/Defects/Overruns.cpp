// Accesses outside global buffers. They happen at the edges, so the first group, the last, and the
// one in which the guards start to fail are run.
#include "Finders.h"

#include <algorithm>
#include <set>

#include "kernlint/Kernel/BackwardWalk.h"

namespace kernlint {
namespace {

using namespace llvm;
using Evidence = Overrun::Evidence;

/// How far one access reached for the work-items of one group.
struct Reach {
  std::vector<int64_t> High;
  std::vector<int64_t> Low;
  Taint Marks = 0;
};

class EdgeWatcher : public Observer {
public:
  EdgeWatcher(const KernelModel &Model, const SizeGuards &Guards, const Scenario &Setting,
              const Index &Group)
      : Reaches(Model.Sites.Accesses.size()), Failing(Setting.Run.Local.count()),
        Storing(Failing.size()), Model(Model), Guards(Guards) {
    Evaluator(Model, Setting).run(Group, *this);
  }

  std::vector<Reach> Reaches;
  /// By work-item: the guard that it was the wrong side of, and whether it stored a result.
  std::vector<const SizeGuard *> Failing;
  std::vector<bool> Storing;

private:
  void onBranch(const Evaluator &Lanes, Taint, ArrayRef<Mask> Ways) override {
    const SizeGuard *Guard = Guards.at(Lanes.block());
    for (const Mask &Items : Guard ? Ways : std::nullopt)
      if (Items.test(Lanes.active().find_last()))
        for (const unsigned Item : Items.set_bits())
          Failing[Item] = Guard;
  }

  void onAccess(const Evaluator &Lanes, unsigned Number, const Register &Address,
                const Register &Count, const Register &Step) override {
    const AccessSite &Site = Model.Sites.Accesses[Number];
    if (Site.Memory == Space::Local)
      return;
    for (const unsigned Item : Lanes.active().set_bits())
      Storing[Item] = Storing[Item] || Site.Kind != AccessKind::Load;
    const Taint Marks = Address.Marks | Count.Marks | Step.Marks | Lanes.control();
    if (Site.How == AccessSite::Via::Image || Site.Ambiguous ||
        Marks & (taint::Unreliable & ~taint::Forced))
      return;
    Reach &Own = Reaches[Number];
    Own.High.resize(Failing.size(), INT64_MIN);
    Own.Low.resize(Failing.size(), INT64_MAX);
    Own.Marks |= Marks;
    for (const unsigned Item : Lanes.active().set_bits()) {
      if (objectOf(Address[Item]) == Site.Object && (!Site.Count || Count[Item] > 0)) {
        const uint64_t Further = Site.Count ? Count[Item] - 1 : 0;
        const auto Last = static_cast<int64_t>(
            offsetOf(Address[Item]) + Further * (Site.Step ? Step[Item] : 1) * Site.Shape.bytes());
        Own.High[Item] = std::max(Own.High[Item], Last);
        Own.Low[Item] = std::min(Own.Low[Item], offsetOf(Address[Item]));
      }
    }
  }

  const KernelModel &Model;
  const SizeGuards &Guards;
};

/// The author has put a bound of their own on the address, whatever the stand-ins make of it.
bool isClamped(const AccessSite &Site, const KernelModel &Model) {
  for (BackwardWalk Walk({Site.Pointer, Site.Index}); const Instruction *Next = Walk.next();) {
    if (!Model.Algebra.idsIn(Next))
      continue;
    if (isa<SelectInst>(Next) ||
        (isa<PHINode>(Next) && Next->getNumOperands() > 1 &&
         !Model.Flow.LoopTree.isLoopHeader(Next->getParent())) ||
        classify(*Next).has(Builtin::Caps | Builtin::Selects))
      return true;
    Walk.through(*Next);
  }
  return false;
}

class OverrunSearch : Inquiry {
public:
  OverrunSearch(const Inquiry &In, ArrayRef<Overflow> Overflows)
      : Inquiry(In), Setting(with(StandIns::Ragged)) {
    for (const Overflow &Each : Overflows)
      Reported.insert(Each.Access);
  }

  std::vector<Overrun> run() && {
    std::set<Index> Groups;
    for (unsigned I = 0; I < Facts.Accesses.size(); ++I) {
      if (isSized(I))
        Groups.insert({Index{}, Guards.edgeGroup(Setting), lastGroup(Setting.Run)});
      // A guard that is too lax lets a group in the middle overrun, and counting may have seen it.
      if (isSized(I) && Counted.EveryGroup &&
          Counted.Seen.Accesses[I].High >= Facts.bufferOf(I).Bytes)
        for (int64_t Each = 0; Each < Setting.Run.groups().count(); ++Each)
          Groups.insert(Setting.Run.groups().at(Each));
      if (!isUnsized(I))
        continue;
      if (mayStartEarly(I))
        Groups.insert(Index{});
      if (isUnguardedLoad(I) || guardOnFirst(I))
        Groups.insert(Guards.edgeGroup(Setting));
    }
    for (const Index &Each : Groups) {
      Group = Each;
      const EdgeWatcher Seen(Model, Guards, Setting, Group);
      for (unsigned I = 0; I < Facts.Accesses.size(); ++I)
        if (!Seen.Reaches[I].High.empty() && !Reported.contains(I))
          judge(I, Seen);
    }
    std::ranges::stable_sort(Found, {}, &Overrun::Access);
    return std::move(Found);
  }

private:
  const AccessSite &site(unsigned I) const { return Model.Sites.Accesses[I]; }
  bool inBuffer(unsigned I) const {
    return (site(I).Memory == Space::Global || site(I).Memory == Space::Constant) &&
           !Facts.Accesses[I].Gather;
  }
  bool isSized(unsigned I) const {
    return inBuffer(I) && Facts.bufferOf(I).Bytes > 0 &&
           !(Counted.Seen.Accesses[I].Address & taint::Inputs & ~leastOffsets(I));
  }
  /// The unsigned arguments that are only added to the address, and that are taken to be 0. Any
  /// other value would take it further.
  Taint leastOffsets(unsigned I) const {
    Taint Found = 0;
    const Polynomial Address = Model.Algebra.addressOf(site(I));
    for (const Polynomial::Term &Term : Address.terms())
      if (const unsigned Each = Term.Symbols.size() == 1 ? Term.Symbols[0] : ~0U;
          Each < Model.Roles.size() && Model.Roles[Each].Is == Role::Kind::Offset &&
          Model.Sites.Inputs[Each].Is == Parameter::Role::Unsigned && Term.Coefficient > 0 &&
          Setting.Inputs[Each].Lane == 0)
        Found |= taint::input(Each);
    return Found;
  }
  bool isUnsized(unsigned I) const {
    return inBuffer(I) && !site(I).Count && !Guards.All.empty() && !isSized(I) &&
           isa_and_nonnull<Argument>(Model.Sites.Objects[site(I).Object].Root) &&
           Guards.aloneDecide(site(I).Block, /*WhateverTheCounts=*/true);
  }

  /// Something is subtracted, and nothing is added that the host could make up for it with.
  bool mayStartEarly(unsigned I) const {
    const Polynomial Address = Model.Algebra.addressOf(site(I));
    return !Model.Sites.asks(Query::GlobalOffset) && any_of(Address.terms(), [](auto &Term) {
      return Term.Coefficient < 0;
    }) && !Address.mentions([&](unsigned Each) {
      const Symbol &Part = Model.Algebra[Each];
      return Part.Is == Symbol::Kind::Opaque || Part.Is == Symbol::Kind::Trip ||
             (Part.Is == Symbol::Kind::Input &&
              !is_contained({Role::Kind::Size, Role::Kind::Pitch}, Model.Roles[Part.Number].Is));
    });
  }

  bool isUnguardedLoad(unsigned I) const {
    const auto Around = Model.Flow.guardsOf(site(I).Block);
    return site(I).Kind == AccessKind::Load && !isClamped(site(I), Model) &&
           any_of(Guards.All, [&](const SizeGuard &Each) {
             const auto IsPosition = [&](unsigned Part) {
               const Symbol &Id = Model.Algebra[Part];
               return (Id.is(Query::GlobalId) || Id.is(Query::GroupId)) &&
                      Id.Number == Each.Dimension;
             };
             return Model.Algebra.addressOf(site(I)).mentions(IsPosition) &&
                    Facts.Accesses[I].Strides[Each.Dimension] &&
                    Facts.Accesses[I].Strides[Each.Dimension]->Bytes > 0 &&
                    none_of(Around, [&](unsigned Block) {
                      return Guards.at(Block) && Guards.at(Block)->Dimension == Each.Dimension;
                    });
           });
  }

  /// A guard on the first of the work-item's own run of elements, of which this access has more.
  const SizeGuard *guardOnFirst(unsigned I) const {
    const int64_t Element = Facts.bufferOf(I).ElementBytes;
    for (const unsigned Block : Model.Flow.guardsOf(site(I).Block)) {
      const SizeGuard *Guard = Guards.at(Block);
      const std::optional<int64_t> Past =
          Guard ? (Model.Algebra.addressOf(site(I)) - Guard->Index * Polynomial::constant(Element))
                      .asConstant()
                : std::nullopt;
      if (Past && *Past + site(I).Shape.bytes() > Element &&
          *Past + site(I).Shape.bytes() <= Guard->Step * Element)
        return Guard;
    }
    return nullptr;
  }

  void judge(unsigned I, const EdgeWatcher &Seen) {
    const Reach &Own = Seen.Reaches[I];
    const int64_t Bytes = site(I).Shape.bytes();
    const auto Report = [&](unsigned Item, int64_t Offset, Evidence Why, int64_t End,
                            const SizeGuard *Guard) {
      const Taint Marks =
          Own.Marks |
          (Guard && !Setting.Inputs[Guard->Input].Given ? taint::input(Guard->Input) : 0);
      const auto Test =
          std::ranges::find(Facts.Branches, Guard ? Guard->Block : ~0U, &Branch::Block);
      if (Reported.insert(I).second)
        Found.push_back(
            {{I, Offset, witnessOf(Setting, Group, Item, Marks)},
             Why,
             End,
             Guard ? std::optional<unsigned>(Test - Facts.Branches.begin()) : std::nullopt});
    };
    // With the launch open, the host may well choose one that fits.
    const bool Open =
        Own.Marks & ((taint::Inputs & ~leastOffsets(I)) | taint::GlobalSize | taint::LocalSize) ||
        (!Setting.Run.GlobalGiven && Own.Marks & (taint::Item | taint::Group)) ||
        (Facts.BoundToLocalSize && !Setting.Run.localIsFixed() && Own.Marks & taint::Item);
    const bool Unsized = isUnsized(I);
    const SizeGuard *OnFirst = Unsized ? guardOnFirst(I) : nullptr;
    const bool Unguarded = Unsized && isUnguardedLoad(I);
    const bool Early = Unsized && mayStartEarly(I);
    int64_t Admitted = INT64_MIN;
    for (const auto [High, Guard, Stores] : zip(Own.High, Seen.Failing, Seen.Storing))
      Admitted = !Guard || Stores ? std::max(Admitted, High) : Admitted;
    for (unsigned Item = 0; Item < Own.High.size(); ++Item) {
      if (Own.High[Item] == INT64_MIN)
        continue;
      if (const int64_t End = Facts.bufferOf(I).Bytes.value_or(0);
          isSized(I) && !Open &&
          ((Own.Low[Item] < 0 && !(Own.Marks & taint::Inputs)) || Own.High[Item] + Bytes > End))
        Report(Item, Own.Low[Item] < 0 ? Own.Low[Item] : Own.High[Item], Evidence::Size, End,
               nullptr);
      if (Early && Own.Low[Item] < 0)
        Report(Item, Own.Low[Item], Evidence::BeforeStart, 0, &Guards.All.front());
      if (const int64_t End =
              OnFirst ? Setting.Inputs[OnFirst->Input].Lane * Facts.bufferOf(I).ElementBytes : 0;
          OnFirst && !Seen.Failing[Item] && Own.High[Item] + Bytes > End &&
          Own.High[Item] < End + OnFirst->Step * Facts.bufferOf(I).ElementBytes)
        Report(Item, Own.High[Item], Evidence::FirstOfMany, End, OnFirst);
      if (Unguarded && Seen.Failing[Item] && !Seen.Storing[Item] && Admitted != INT64_MIN &&
          Own.High[Item] > Admitted && is_contained(Seen.Storing, true))
        Report(Item, Own.High[Item], Evidence::TurnedAway, Admitted + Bytes, Seen.Failing[Item]);
    }
  }

  std::vector<Overrun> Found;
  const Scenario Setting;
  Index Group = {};
  std::set<unsigned> Reported;
};

} // namespace

std::vector<Overrun> findOverruns(const Inquiry &In, ArrayRef<Overflow> Overflows) {
  return OverrunSearch(In, Overflows).run();
}

} // namespace kernlint
