// Loops in which each work-item walks along a row of its own.
#include "Terms.h"

#include "kernlint/Model/Cures.h"
#include "kernlint/Model/Transactions.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace kernlint::cure {
namespace {

/// One request, whose lanes go in runs of `Together` neighbours that start `Apart` bytes apart.
Traffic requestOf(const AccessWork &Access, double Together, double Apart, const Profile &Target) {
  const Piece Whole{0, static_cast<unsigned>(std::ceil(Access.LaneBytes))};
  std::vector<int64_t> Addresses(Target.Lanes);
  for (int64_t Lane = 0, Run = std::llround(Together); Lane < Target.Lanes; ++Lane)
    Addresses[Lane] = Lane / Run * std::llround(Apart) + Lane % Run * Whole.Bytes;
  return countTraffic(
      {Addresses, ~uint64_t{0} >> (MaxLanes - Target.Lanes), Space::Global, Access.Kind},
      {&Whole, 1}, Target);
}

/// A later pass over a row finds it in a cache only if all the rows in flight fit there.
void addPasses(Workload &Work, const std::vector<RowLoop> &Loops, double Ways,
               const Profile &Target) {
  std::set<unsigned> Walked;
  double InFlight = 0;
  for (const RowLoop &Loop : Loops)
    for (const unsigned Number : Loop.Walks)
      if (const AccessWork &Each = Work.Accesses[Number]; Walked.insert(Each.Buffer).second)
        InFlight += Loop.Trips * Each.LaneBytes;
  InFlight *= groupsTogether(Work, occupancy(Work, Target), Target) * Work.GroupSize / Ways;
  std::map<unsigned, bool> Touched;
  for (const RowLoop &Loop : Loops) {
    for (const unsigned Number : Loop.Walks) {
      AccessWork &Each = Work.Accesses[Number];
      const bool Load = Each.Kind == AccessKind::Load;
      BufferSpan &Span = Work.Buffers[Each.Buffer];
      const bool Again = std::exchange(Touched[Each.Buffer], true);
      setFresh(Each,
               Each.Issued.Bytes * (Again && Load ? evicted(InFlight, Target.NearCacheBytes) : 1),
               Target);
      if (Again && Each.Issued.Bytes <= 2 * std::max(Span.Loaded, Span.Stored))
        (Load ? Span.Loaded : Span.Stored) +=
            Each.Issued.Bytes * evicted(2 * InFlight * Target.ComputeUnits, Target.CacheBytes);
    }
  }
}

/// Each round of the tree passes a value through local memory, or from lane to lane.
void addTree(Workload &Work, const Executions &Entries, double Rounds, double Ways,
             const Profile &Target) {
  const bool Shuffles = Target.shufflesAmong(Ways);
  const auto Block = static_cast<unsigned>(Work.Blocks.size());
  Executions Runs;
  Runs.add(Entries, Rounds);
  Runs.Longest = Rounds;
  Work.Blocks.push_back({.Runs = Runs,
                         .Cost = {.Integer = 1, .Float = 1, .Control = 1},
                         .Barriers = Shuffles ? 0.0 : 1.0});
  // In a tree of barriers, each round leaves out half of the warps.
  const double Requests = Runs.Warps * (Ways > Target.Lanes ? 2 * Target.Lanes / Ways : 1);
  Work.Rounds.push_back({Block, 1, {{Work.Accesses.size(), 1}}});
  for (const AccessKind Kind : {AccessKind::Load, AccessKind::Store})
    if (Kind == AccessKind::Load || !Shuffles)
      Work.Accesses.push_back({Space::Local, Kind, Block, 0, {Requests, Requests, Requests}});
  Work.LocalBytes = Shuffles ? 0 : Work.GroupSize * RegisterWordBytes;
}

} // namespace

Cure supposeRows(const RowLoop &Loop, double Counted) {
  return Cure([=](Workload &Work, const Profile &Target) {
    const double Times = Loop.Trips / Counted;
    std::map<unsigned, double> MoreWarps;
    for (const unsigned Block : Loop.Blocks) {
      Executions &Runs = Work.Blocks[Block].Runs;
      if (Runs.Warps <= 0)
        continue;
      // Rows of one length keep all lanes at work.
      const Executions &Entries = Work.Blocks[Loop.Entry].Runs;
      const double Each = Runs.Items * Times / Entries.Items;
      MoreWarps[Block] = Entries.Warps * Each / Runs.Warps;
      Runs = {Entries.Groups * Each, Entries.Warps * Each, Entries.Items * Each, Each};
    }
    for (unsigned I = 0; I < Work.Accesses.size(); ++I) {
      AccessWork &Each = Work.Accesses[I];
      if (!MoreWarps.contains(Each.Block))
        continue;
      const double Requests = Each.Issued.Requests * MoreWarps[Each.Block];
      Each.Issued = std::ranges::count(Loop.Walks, I)
                        ? requestOf(Each, 1, Loop.Trips * Each.LaneBytes, Target).scaled(Requests)
                        : Each.Issued.scaled(Times);
      Each.Issued.Requests = Requests;
      setFresh(Each, Each.Issued.Bytes, Target);
    }
  });
}

Cure shareRows(const std::vector<RowLoop> &Loops, double Ways) {
  return Cure([=](Workload &Work, const Profile &Target) {
    const double Before = Work.items();
    Work.GroupSize = Target.UsualGroupSize;
    Work.Groups = std::ceil(Before * Ways / Work.GroupSize);
    // By block: the share of its runs that is left to each work-item.
    std::vector<double> Left(Work.Blocks.size(), 1);
    for (const RowLoop &Loop : Loops)
      for (const unsigned Block : Loop.Blocks)
        Left[Block] = std::ceil(Loop.Trips / Ways) / Loop.Trips;
    std::vector<double> MoreWarps(Work.Blocks.size(), 1);
    for (size_t I = 0; I < Work.Blocks.size(); ++I) {
      Executions &Runs = Work.Blocks[I].Runs;
      if (Runs.Warps <= 0)
        continue;
      const double Each = Runs.Items / Before * Left[I];
      MoreWarps[I] = Work.items() / Target.Lanes * Each / Runs.Warps;
      Runs = {Work.Groups * Each, Runs.Warps * MoreWarps[I], Runs.Items * (Left[I] < 1 ? 1 : Ways),
              Each};
    }
    for (LoadRound &Round : Work.Rounds)
      if (const double Runs = Work.Blocks[Round.Block].Runs.Longest; Runs > 0)
        Round.Times = std::max(Round.Times, std::min(1.0, 1 / Runs));
    for (AccessWork &Each : Work.Accesses) {
      Traffic &Issued = Each.Issued;
      Issued.Requests *= MoreWarps[Each.Block];
      for (double *Count : {&Issued.Transactions, &Issued.Lines, &Issued.Passes})
        *Count = std::max(*Count, Issued.Requests);
    }
    for (const RowLoop &Loop : Loops) {
      for (const unsigned Number : Loop.Walks) {
        AccessWork &Each = Work.Accesses[Number];
        const double Together = std::min(Ways, std::ceil(Loop.Trips));
        Each.Issued = requestOf(Each, Together, Loop.Trips * Each.LaneBytes, Target)
                          .scaled(Each.Issued.Requests);
        Each.Issued.Bytes = Work.Blocks[Each.Block].Runs.Items * Each.LaneBytes;
        Each.Merged = Each.MergedTraffic = 1;
        Each.Broadcast = false;
      }
      if (Loop.Reductions)
        addTree(Work, Executions(Work.Blocks[Loop.Entry].Runs), Loop.Reductions * std::log2(Ways),
                Ways, Target);
    }
    addPasses(Work, Loops, Ways, Target);
  });
}

} // namespace kernlint::cure
