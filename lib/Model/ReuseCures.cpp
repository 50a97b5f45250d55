// Cures that keep a value near at hand, in place of going to memory for it again.
#include "kernlint/Model/Cures.h"

#include "kernlint/Model/Estimate.h"
#include "kernlint/Model/Transactions.h"

#include <algorithm>
#include <cmath>

namespace kernlint::cure {
namespace {

/// Each load in flight holds a register and most hold an address, so compilers stop at about this.
/// Fitted to a product and a filter that are blocked in registers, on the H100.
constexpr double MostInFlight = 16;
/// A tile's length is a constant, so its loop is unrolled in full.
constexpr double TileTrips = 16;

double loadsIn(const LoadRound &Round) {
  double Count = 0;
  for (const auto &Load : Round.Loads)
    Count += Load.second;
  return Count;
}

void scaleFresh(AccessWork &Access, double Times) {
  for (double *Count : {&Access.FreshGranules, &Access.FreshBursts, &Access.FreshLines})
    *Count *= Times;
}

/// Takes the accesses out of their rounds. Returns the rounds as they were, with only those in
/// them.
std::vector<LoadRound> leaveRounds(Workload &Work, const std::function<bool(unsigned)> &Leaves) {
  std::vector<LoadRound> Left;
  for (LoadRound &Round : Work.Rounds) {
    LoadRound Own{Round.Block, Round.Times};
    std::erase_if(Round.Loads, [&](const auto &Load) {
      return Leaves(Load.first) && (Own.Loads.push_back(Load), true);
    });
    if (!Own.Loads.empty())
      Left.push_back(std::move(Own));
  }
  return Left;
}

} // namespace

Cure tile(const Factors &Accesses, const Numbers &Walks) {
  return Cure([=](Workload &Work, const Profile &Target) {
    Numbers Loads;
    for (const auto &Entry : Accesses)
      Loads.push_back(Entry.first);
    Work = coalesce(Loads).appliedTo(std::move(Work), Target);
    std::map<unsigned, unsigned> InTile;
    std::map<unsigned, LoadRound> Fills;
    for (const auto &[Number, Times] : Accesses) {
      AccessWork &Load = Work.Accesses[Number];
      const Executions &Runs = Work.Blocks[Load.Block].Runs;
      AccessWork Read{Space::Local, AccessKind::Load, Load.Block, Load.Buffer, Load.Issued};
      Read.Issued.Transactions = Read.Issued.Ideal =
          std::max(Read.Issued.Requests, Read.Issued.Bytes / (Target.Banks * BankBytes));
      Read.ShareMade = Load.ShareMade;
      Read.LaneBytes = Load.LaneBytes;
      if (std::ranges::count(Walks, Number)) {
        Read.Merged = std::max(1.0, Target.RequestBytes / Load.LaneBytes);
        Read.MergedTraffic = std::min(1.0, 2 / Read.Merged);
      }
      const double Requests = Load.Issued.Requests / Times;
      Load.Issued = denseTraffic(Requests, Runs.Items / Times * Load.LaneBytes, Target);
      Load.ShareMade = Load.Merged = 1;
      Load.Broadcast = false;
      AccessWork Write{Space::Local, AccessKind::Store, Load.Block, Load.Buffer, Load.Issued};
      Write.Issued.Transactions = Write.Issued.Ideal = Requests;
      Work.LocalBytes += Work.GroupSize * Load.LaneBytes;
      LoadRound &Fill = Fills[Load.Block];
      Fill = {Load.Block, 1 / Times, Fill.Loads};
      Fill.Loads.emplace_back(Number, 1);
      InTile[Number] = Work.Accesses.size();
      Work.Accesses.insert(Work.Accesses.end(), {Read, Write});
    }
    // The loop now waits for the tile, and for memory once for each tile.
    for (LoadRound &Round :
         leaveRounds(Work, [&](unsigned Each) { return InTile.contains(Each); })) {
      for (auto &Load : Round.Loads)
        Load.first = InTile[Load.first];
      Work.Rounds.push_back(std::move(Round));
    }
    for (auto &[Block, Fill] : Fills) {
      Work.Blocks[Block].Barriers += 2 * Fill.Times;
      // A tile's addresses are constants, so only its filling needs any worked out.
      Work.Blocks[Block].Cost.Integer *= std::max(Fill.Times, TripsInFlight / TileTrips);
      Work.Rounds.push_back(std::move(Fill));
    }
  });
}

Cure holdInRegister(const Numbers &Accesses, const Numbers &Loop, double Trips) {
  return Cure([=](Workload &Work, const Profile &Target) {
    for (const unsigned Each : Accesses)
      Work.Accesses[Each].ShareMade = std::min(Work.Accesses[Each].ShareMade, 1 / Trips);
    leaveRounds(Work, [&](unsigned Each) { return std::ranges::count(Accesses, Each) > 0; });
    // No store is in the way of that any more.
    Work = overlapLoads(Loop).appliedTo(std::move(Work), Target);
  });
}

Cure overlapLoads(const Numbers &Loop) {
  return Cure([=](Workload &Work, const Profile &) {
    for (LoadRound &Round : Work.Rounds) {
      if (!std::ranges::count(Loop, Round.Block))
        continue;
      // A round that comes less often than its block spans several trips already.
      const double Joined =
          std::clamp(Round.Times * TripsInFlight, 1.0,
                     std::clamp(MostInFlight / loadsIn(Round), 1.0, TripsInFlight));
      Round.Times /= Joined;
      for (auto &Load : Round.Loads)
        Load.second *= Joined;
    }
  });
}

Cure blockInRegisters(const Factors &Shares, double Times) {
  return Cure([=](Workload &Work, const Profile &Target) {
    double Results = 0;
    double Requests = 0;
    double Kept = 0;
    std::vector<double> Fresh(Work.Buffers.size());
    for (const AccessWork &Access : Work.Accesses)
      Fresh[Access.Buffer] += Access.Kind == AccessKind::Load ? Access.FreshGranules : 0;
    for (const auto &[Number, Share] : Shares) {
      AccessWork &Access = Work.Accesses[Number];
      Requests += Access.made().Requests;
      Kept += Access.made().Requests * Share;
      Access.Issued = Access.Issued.scaled(Share);
      // Each byte still has to be fetched once.
      if (Fresh[Access.Buffer] > 0)
        scaleFresh(Access, std::clamp(Work.Buffers[Access.Buffer].Loaded / Target.GranuleBytes /
                                          Fresh[Access.Buffer],
                                      Share, 1.0));
      if (Access.Kind == AccessKind::Store && Access.Memory != Space::Local)
        Results += Work.Blocks[Access.Block].Runs.Items * Access.LaneBytes / RegisterWordBytes;
    }
    const double Mean = Requests > 0 ? Kept / Requests : 1;
    // What a work-item loads for one trip is live beside its results.
    const double MoreWords = (Times - 1) * std::max(1.0, Results / Work.items()) + 2 * Times * Mean;
    for (LoadRound &Round : Work.Rounds) {
      const double Most = std::max(MostInFlight, loadsIn(Round));
      for (auto &[Number, Count] : Round.Loads)
        Count *= Times * (Shares.contains(Number) ? Shares.at(Number) : 1);
      Round.Times *= std::max(1.0, loadsIn(Round) / Most);
    }
    for (BlockWork &Block : Work.Blocks) {
      Operations Each = Block.Cost;
      Each.Control = 0;
      // Neighbouring results differ in their addresses by constants.
      Each.Integer *= Mean * Mean;
      Block.Cost.add(Each, Times - 1);
      Block.Chained /= Times;
      Block.LiveWords += MoreWords;
      Block.Runs = {Block.Runs.Groups / Times, Block.Runs.Warps / Times, Block.Runs.Items / Times,
                    Block.Runs.Longest};
    }
    Work.Groups = std::ceil(Work.Groups / Times);
    Work.LocalBytes *= Times * Mean;
    Work.WordsInFlight *= Times * Mean;
    Work.Allocated.reset();
  });
}

Cure useLocalBins(unsigned Number, double Bytes, double Coarsening) {
  return Cure([=](Workload &Work, const Profile &Target) {
    Work = regroup(1 / Coarsening).appliedTo(std::move(Work), Target);
    AccessWork &Count = Work.Accesses[Number];
    AccessWork Add = Count;
    const double Counters = Bytes / Count.LaneBytes;
    // Lanes that pick their counters at random meet in a bank about this many deep.
    const double Passes = std::max(std::log(Target.Lanes), Target.Lanes / Counters);
    Count = {Space::Local, AccessKind::Atomic, Count.Block, Count.Buffer, Count.Issued};
    Count.Issued.Transactions = Count.Queued = Count.Issued.Requests * Passes;

    const double Warps = Work.Groups * std::ceil(Counters / Target.Lanes);
    const double Trips = std::ceil(Counters / Work.GroupSize);
    Add.Block = Work.Blocks.size();
    Work.Blocks.push_back({.Runs = {Work.Groups * Trips, Warps, Work.Groups * Counters, Trips},
                           .Cost = {.Integer = 4, .Control = 2},
                           .Barriers = 2 / Trips});
    Add.Issued = denseTraffic(Warps, Work.Groups * Bytes, Target);
    setFresh(Add, Work.Groups * Bytes, Target);
    Add.Queued = Add.Issued.Transactions / std::ceil(Bytes / Target.AtomicQueueBytes);
    Work.Accesses.push_back(Add);
    Work.LocalBytes += Bytes;
  });
}

} // namespace kernlint::cure
