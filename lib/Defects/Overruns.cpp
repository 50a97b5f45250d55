// Accesses outside global buffers. They happen at the edges, so the first group, the last, and the
// one in which the guards start to fail are run.
#include "ImpliedBounds.h"

#include <algorithm>
#include <set>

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
    for (const Mask &Items : Guard ? Ways : ArrayRef<Mask>())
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

class OverrunSearch : ImpliedBounds {
public:
  OverrunSearch(const Inquiry &In, ArrayRef<Overflow> Overflows) : ImpliedBounds(In) {
    for (const Overflow &Each : Overflows)
      Reported.insert(Each.Access);
  }

  std::vector<Overrun> run() && {
    std::set<Index> Groups;
    for (unsigned I = 0; I < Facts.Accesses.size(); ++I) {
      if (isSized(I))
        Groups.insert({Index{}, Guards.edgeGroup(Setting), Setting.Run.lastGroup()});
      // A guard that is too lax lets a group in the middle overrun, and counting may have seen it.
      if (isSized(I) && Counted.EveryGroup &&
          Counted.Seen.Accesses[I].High >= Facts.bufferOf(I).Bytes)
        for (int64_t Each = 0; Each < Setting.Run.groups().count(); ++Each)
          Groups.insert(Setting.Run.groups().at(Each));
      if (roundedCount(I) || marginGuard(I))
        Groups.insert(marginGuard(I) ? Guards.edgeGroup(Setting) : Setting.Run.lastGroup());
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
      if (Count &&
          Setting.globalId(Group, Item, 0) - Setting.Run.Offset[0] >= Setting.Inputs[*Count].Lane)
        Report(Item, Own.High[Item], Evidence::RoundedUp, Own.High[Item], nullptr);
      if (Spares && !Spares->covers(Setting, Group, Item))
        Report(Item, Own.Low[Item], Evidence::TurnedAway, Own.Low[Item], Spares);
      if (Early && Own.Low[Item] < 0)
        Report(Item, Own.Low[Item], Evidence::BeforeStart, 0, &Guards.All.front());
      if (const int64_t End =
              OnFirst ? Setting.Inputs[OnFirst->Input].Lane * Facts.bufferOf(I).ElementBytes : 0;
          OnFirst && !Seen.Failing[Item] && Own.High[Item] + Bytes > End &&
          Own.High[Item] < End + OnFirst->Step * Facts.bufferOf(I).ElementBytes)
        Report(Item, Own.High[Item], Evidence::FirstOfMany, End, OnFirst);
      if (Unguarded && Seen.Failing[Item] && walksAlong(I, Seen.Failing[Item]->Dimension) &&
          !Seen.Storing[Item] && Admitted != INT64_MIN && Own.High[Item] > Admitted &&
          is_contained(Seen.Storing, true))
        Report(Item, Own.High[Item], Evidence::TurnedAway, Admitted + Bytes, Seen.Failing[Item]);
    }
  }

  std::vector<Overrun> Found;
  Index Group = {};
  std::set<unsigned> Reported;
};

} // namespace

std::vector<Overrun> findOverruns(const Inquiry &In, ArrayRef<Overflow> Overflows) {
  return OverrunSearch(In, Overflows).run();
}

} // namespace kernlint
