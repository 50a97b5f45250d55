// Accesses outside global buffers. They happen at the edges, so the first group, the last, and the
// one in which the guards start to fail are run.
#include "Finders.h"

#include <algorithm>
#include <set>

#include "kernlint/Kernel/Ranges.h"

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
              const Index &Group, const BitVector *Floored = nullptr)
      : Reaches(Model.Sites.Accesses.size()), Failing(Setting.Run.Local.count()),
        Storing(Failing.size()), Model(Model), Guards(Guards), Floored(Floored) {
    Evaluator(Model, Setting, {.Explore = Floored}).run(Group, *this);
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
        Marks & (taint::Unreliable & ~taint::Forced & ~(Floored ? taint::Memory : 0)) ||
        (Floored && (Address.Marks & taint::Memory || !Floored->test(Site.Block))))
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
  /// If set, only these blocks count, and data is taken to lead to them.
  const BitVector *Floored;
};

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
      if (roundedCount(I) || marginGuard(I))
        Groups.insert(marginGuard(I) ? Guards.edgeGroup(Setting) : lastGroup(Setting.Run));
      if (!isUnsized(I))
        continue;
      if (mayStartEarly(I))
        Groups.insert(Index{});
      if (isUnguardedLoad(I) || guardOnFirst(I))
        Groups.insert(Guards.edgeGroup(Setting));
    }
    const BitVector Floored = flooredByData();
    for (const Index &Each : Groups) {
      Group = Each;
      judgeAll(EdgeWatcher(Model, Guards, Setting, Group));
      if (Floored.any())
        judgeAll(EdgeWatcher(Model, Guards, Setting, Group, &Floored));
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

  /// The blocks that lead to a sized buffer past tests of data which keep out only the low ids.
  BitVector flooredByData() const {
    BitVector Blocks(Model.Flow.Blocks.size());
    for (unsigned I = 0; I < Facts.Accesses.size(); ++I) {
      const SmallVector<unsigned> Around = Model.Flow.guardsOf(site(I).Block);
      const auto OnData = [&](unsigned Guard) {
        return Counted.Seen.Conditions[Guard] & taint::Unreliable || !Counted.Seen.Visited[Guard];
      };
      const auto Floors = [&](unsigned Guard) {
        const std::optional<Ordering> Test = orderingIn(*Model.Flow.Blocks[Guard]);
        return !OnData(Guard) ||
               (Test && any_of(std::array{*Test, Test->turned()}, [&](const Ordering &Side) {
                  return Model.Flow.Dominators.dominates(Side.IfSo, site(I).At->getParent()) &&
                         !Model.Algebra.idsIn(Side.Low) &&
                         Model.Algebra.slope(Model.Algebra.of(Side.High), 0) ==
                             Polynomial::constant(1);
                }));
      };
      if (!isSized(I) || none_of(Around, OnData) || !all_of(Around, Floors) ||
          Model.Flow.loopOf(*site(I).At))
        continue;
      Blocks.set(site(I).Block);
      for (const unsigned Guard : Around)
        Blocks.set(Guard);
    }
    return Blocks;
  }

  bool hasNoBoundOfItsOwn(unsigned I) const {
    return inBuffer(I) && !site(I).Count && !isSized(I) && !isClamped(site(I), Model) &&
           isa_and_nonnull<Argument>(Model.Sites.Objects[site(I).Object].Root);
  }

  /// The given argument that spaces the buffer's planes, if the launch is that rounded up to whole
  /// groups, and nothing tests the id.
  std::optional<unsigned> roundedCount(unsigned I) const {
    const Launch &Run = Setting.Run;
    const Polynomial Address = Model.Algebra.addressOf(site(I));
    const int64_t Step =
        Model.Algebra.slope(Address, 0).value_or(Polynomial()).asConstant().value_or(0);
    if (!Run.GlobalGiven || Run.groups()[0] < 2 || Step <= 0 || !hasNoBoundOfItsOwn(I) ||
        any_of(
            Model.Flow.guardsOf(site(I).Block),
            [&](unsigned Guard) {
              return Counted.Seen.Conditions[Guard] & (taint::Item | taint::Group | taint::Data);
            }))
      return std::nullopt;
    for (const Polynomial::Term &Term : Address.terms())
      for (const unsigned Each : Term.Symbols)
        if (Each < Setting.Inputs.size() && Setting.Inputs[Each].Given &&
            Term.Coefficient % Step == 0 && Term.Coefficient > 0 &&
            Setting.Inputs[Each].Lane < Run.Global[0] &&
            Setting.Inputs[Each].Lane > Run.Global[0] - Run.Local[0] &&
            (Term.Symbols.size() == 1 || Address.mentions([&](unsigned Part) {
              return Model.Algebra[Part].Is == Symbol::Kind::Trip;
            })))
          return Each;
    return std::nullopt;
  }

  /// A guard such as `x < width - 2` that this load comes before. If it is the only test along its
  /// axis that the stores have, it is there because the launch is larger, and a halo then overruns.
  const SizeGuard *marginGuard(unsigned I) const {
    for (const SizeGuard &Each : Guards.WithMargins) {
      const auto TestsAxis = [&](unsigned Guard) {
        return Model.Algebra.idsIn(conditionOf(*Model.Flow.Blocks[Guard])) >> Each.Dimension & 1 &&
               Counted.Seen.Conditions[Guard] & taint::Group && Guard != Each.Block;
      };
      const auto IsInside = [&](const AccessSite &Site) {
        return Site.Kind == AccessKind::Load || Site.Memory == Space::Local ||
               (Model.Flow.Dominators.dominates(Each.Inside, Site.At->getParent()) &&
                none_of(Model.Flow.guardsOf(Site.Block), TestsAxis));
      };
      const auto Around = Model.Flow.guardsOf(site(I).Block);
      if (site(I).Kind == AccessKind::Load && hasHalo(I, Each) && hasNoBoundOfItsOwn(I) &&
          walksAlong(I, Each.Dimension) && !is_contained(Around, Each.Block) &&
          none_of(Around, TestsAxis) && Guards.aloneDecide(site(I).Block) &&
          all_of(Model.Sites.Accesses, IsInside))
        return &Each;
    }
    return nullptr;
  }

  /// Whether the load reaches as far ahead as the margin is wide, or is one of a tile's several.
  bool hasHalo(unsigned I, const SizeGuard &Guard) const {
    const Polynomial Address = Model.Algebra.addressOf(site(I));
    const std::optional<Stride> &Step = Facts.Accesses[I].Strides[Guard.Dimension];
    return Step && any_of(Address.terms(), [&](const Polynomial::Term &Term) {
             const auto Has = [&](auto Test) {
               return any_of(Term.Symbols,
                             [&](unsigned Each) { return Test(Model.Algebra[Each]); });
             };
             return Term.Symbols.empty()
                        ? Step->IsConstant && Term.Coefficient >= Guard.Margin * *Step->Bytes
                        : Has([](const Symbol &Part) { return Part.Is == Symbol::Kind::Trip; }) &&
                              (Has([&](const Symbol &Part) {
                                 return Part.is(Query::LocalSize) && Part.Number == Guard.Dimension;
                               }) ||
                               Term.Coefficient ==
                                   Setting.Run.Local[Guard.Dimension] * site(I).Shape.bytes());
           });
  }

  bool walksAlong(unsigned I, unsigned Dimension) const {
    const std::optional<Stride> &Step = Facts.Accesses[I].Strides[Dimension];
    return Step && Step->Bytes > 0 && Model.Algebra.addressOf(site(I)).mentions([&](unsigned Part) {
      const Symbol &Id = Model.Algebra[Part];
      return (Id.is(Query::GlobalId) || Id.is(Query::GroupId)) && Id.Number == Dimension;
    });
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
             return walksAlong(I, Each.Dimension) && none_of(Around, [&](unsigned Block) {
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

  void judgeAll(const EdgeWatcher &Seen) {
    for (unsigned I = 0; I < Facts.Accesses.size(); ++I)
      if (!Seen.Reaches[I].High.empty() && !Reported.contains(I))
        judge(I, Seen);
  }

  void judge(unsigned I, const EdgeWatcher &Seen) {
    const Reach &Own = Seen.Reaches[I];
    const int64_t Bytes = site(I).Shape.bytes();
    const auto Report = [&](unsigned Item, int64_t Offset, Evidence Why, int64_t End,
                            const SizeGuard *Guard) {
      const Taint Marks =
          Own.Marks |
          (Guard && !Setting.Inputs[Guard->Input].Given ? taint::input(Guard->Input) : 0);
      if (Reported.insert(I).second)
        Found.push_back(
            {{I, Offset, witnessOf(Setting, Group, Item, Marks)},
             Why,
             End,
             Guard ? std::optional(branchAt(Guard->Block)) : std::nullopt,
             Why == Evidence::RoundedUp ? Model.Sites.Inputs[*roundedCount(I)].Name : ""});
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
    const std::optional<unsigned> Count = roundedCount(I);
    const SizeGuard *Spares = marginGuard(I);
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
      const auto Position = [&](unsigned D) {
        return Group[D] * Setting.Run.Local[D] + Setting.shapeOf(Group).at(Item)[D];
      };
      if (Count && Position(0) >= Setting.Inputs[*Count].Lane)
        Report(Item, Own.High[Item], Evidence::RoundedUp, Own.High[Item], nullptr);
      if (Spares &&
          Position(Spares->Dimension) * Spares->Step >= Setting.Inputs[Spares->Input].Lane)
        Report(Item, Own.Low[Item], Evidence::TurnedAway, Own.Low[Item], Spares);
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
