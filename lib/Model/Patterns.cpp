#include "kernlint/Model/Patterns.h"

#include "kernlint/Model/Estimate.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace kernlint {
namespace {

/// A row of fewer elements is better left to one work-item.
constexpr double ShortestRow = 8;
/// Where nothing tells the length of rows. It is about that of a three-dimensional mesh's matrix.
constexpr double SupposedRow = 32;
/// A simpler cure is preferred unless the other gains this much more.
constexpr double WorthTheTrouble = 1.05;

bool holds(const LoopFacts &Loop, unsigned Block) { return std::ranges::count(Loop.Blocks, Block); }

bool endsOnData(const Measurements &Kernel, const LoopFacts &Loop) {
  return std::ranges::any_of(Kernel.Branches, [&](const Branch &Each) {
    return Each.OnData && Each.ExitsLoop && &Kernel.Loops[*Each.ExitsLoop] == &Loop;
  });
}

std::vector<unsigned> accessesIn(const Measurements &Kernel, const LoopFacts &Loop) {
  std::vector<unsigned> Inside;
  for (unsigned I = 0; I < Kernel.Accesses.size(); ++I)
    if (holds(Loop, Kernel.Work.Accesses[I].Block))
      Inside.push_back(I);
  return Inside;
}

/// Whether a trip may load what an earlier one stored.
bool passesThroughMemory(const Measurements &Kernel, const std::vector<unsigned> &Accesses) {
  for (const unsigned Store : Accesses)
    for (const unsigned Load : Accesses)
      if (Kernel.Work.Accesses[Store].Kind == AccessKind::Store &&
          &Kernel.bufferOf(Store) == &Kernel.bufferOf(Load) &&
          (!Kernel.Accesses[Store].LoopStride || Kernel.Accesses[Store].LoopStride->Bytes == 0 ||
           Kernel.Accesses[Store].Where.Text != Kernel.Accesses[Load].Where.Text))
        return true;
  return false;
}

/// Empty if sharing its trips would be wrong, or would scatter an access that is dense now.
std::optional<cure::RowLoop> asRowLoop(const Measurements &Kernel, const LoopFacts &Loop) {
  if (!hasIndependentTrips(Kernel, Loop))
    return std::nullopt;
  cure::RowLoop Found{Loop.Blocks, Loop.Entry, tripsOf(Kernel, Loop), {}, *Loop.Reductions};
  for (const unsigned Number : accessesIn(Kernel, Loop)) {
    const Access &Each = Kernel.Accesses[Number];
    if (walksAlong(Each))
      Found.Walks.push_back(Number);
    else if (!Each.Gather && !Each.ByContents && !(Each.LoopStride && Each.LoopStride->Bytes == 0))
      return std::nullopt;
  }
  return Found;
}

} // namespace

const LoopFacts *loopAround(const Measurements &Kernel, unsigned Block) {
  const LoopFacts *Found = nullptr;
  for (const LoopFacts &Each : Kernel.Loops)
    if ((!Found || Each.Blocks.size() < Found->Blocks.size()) && holds(Each, Block))
      Found = &Each;
  return Found;
}

double tripsOf(const Measurements &Kernel, const LoopFacts &Loop) {
  const double Entries = Kernel.Work.Blocks[Loop.Entry].Runs.Items;
  return Entries > 0 ? Kernel.Work.Blocks[Loop.Header].Runs.Items / Entries - 1 : 0;
}

bool hasBarrier(const Measurements &Kernel, const LoopFacts &Loop) {
  return std::ranges::any_of(Kernel.Barriers,
                             [&](const Barrier &Each) { return holds(Loop, Each.Block); });
}

bool hasIndependentTrips(const Measurements &Kernel, const LoopFacts &Loop) {
  return Loop.Innermost && Loop.Reductions && !hasBarrier(Kernel, Loop) &&
         !passesThroughMemory(Kernel, accessesIn(Kernel, Loop));
}

bool walksAlong(const Access &Subject) {
  return Subject.LoopStride && Subject.LoopStride->IsConstant &&
         std::abs(Subject.LoopStride->Bytes.value_or(0)) == std::bit_ceil(Subject.Shape.bytes());
}

Extent tileShape(const Measurements &Kernel, const Profile &Target) {
  const int64_t Height = int64_t{1} << std::countr_zero(std::bit_floor(Target.UsualGroupSize)) / 2;
  const Extent Square{{Target.UsualGroupSize / Height, Height, 1}, Kernel.Run.Local.Dimensions};
  const Extent &Global = Kernel.Run.Global;
  return Kernel.BoundToLocalSize || Global[0] % Square[0] || Global[1] % Square[1]
             ? Kernel.Run.Local
             : Square;
}

Cure tiled(const Measurements &Kernel, const cure::Factors &Sharers) {
  cure::Numbers Walks;
  for (const auto &Entry : Sharers)
    if (const Access &Each = Kernel.Accesses[Entry.first];
        walksAlong(Each) && Each.Strides[0] && Each.Strides[0]->Bytes == 0)
      Walks.push_back(Entry.first);
  return cure::tile(Sharers, Walks);
}

std::vector<Bins> findBins(const Measurements &Kernel, const Profile &Target) {
  const Workload &Work = Kernel.Work;
  std::vector<Bins> Found;
  for (unsigned I = 0; I < Kernel.Accesses.size(); ++I) {
    const Access &Each = Kernel.Accesses[I];
    const auto Bytes = static_cast<double>(Each.Window.value_or(INT64_MAX));
    if (Work.Accesses[I].Kind != AccessKind::Atomic || Work.Accesses[I].Memory != Space::Global ||
        !Target.Banks || Bytes + Work.LocalBytes > Target.LocalBytesPerGroup)
      continue;
    // With fewer counts than this for each counter, adding the groups' counters costs as much.
    constexpr double LeastCounts = 32;
    const double Count = Bytes / Each.Shape.bytes();
    if (Work.Blocks[Work.Accesses[I].Block].Runs.Items < LeastCounts * Count)
      continue;
    double Best = 1;
    double Least = INFINITY;
    for (int64_t Times = 1; static_cast<double>(Times) <= Work.Groups; Times *= 2) {
      const Cure Tried = cure::useLocalBins(I, Bytes, static_cast<double>(Times));
      const double Seconds = estimate(Tried.appliedTo(Work, Target), Target).Seconds;
      Least = std::min(Least, Seconds);
      // Of those that are about as fast, the fewest groups leave the most for later steps to gain.
      if (Seconds < WorthTheTrouble * Least)
        Best = static_cast<double>(Times);
    }
    Found.push_back({I, Count, Best, cure::useLocalBins(I, Bytes, Best)});
  }
  return Found;
}

std::optional<Rows> findRows(const Measurements &Kernel, const Profile &Target) {
  if (Kernel.BoundToLocalSize || Kernel.SingleItem || Target.Kind != DeviceKind::Gpu)
    return std::nullopt;
  Rows Found;
  std::vector<cure::RowLoop> Loops;
  std::vector<Cure> Suppositions;
  for (const LoopFacts &Loop : Kernel.Loops) {
    std::optional<cure::RowLoop> Row = asRowLoop(Kernel, Loop);
    if (!Row || Row->Trips <= 0)
      continue;
    std::vector<unsigned> Apart;
    std::ranges::copy_if(Row->Walks, std::back_inserter(Apart), [&](unsigned Number) {
      const Access &Each = Kernel.Accesses[Number];
      return Kernel.Work.Accesses[Number].Memory == Space::Global &&
             (Each.Gather || Each.Whole.waste() >= 2);
    });
    if (Apart.empty())
      continue;
    const bool OnData = endsOnData(Kernel, Loop) && Kernel.Accesses[Apart.front()].Gather;
    const double Counted = Row->Trips;
    const std::optional<int64_t> Bytes = Kernel.bufferOf(Apart.front()).Bytes;
    if (OnData)
      Row->Trips = Bytes ? static_cast<double>(*Bytes) / Kernel.Accesses[Apart[0]].Shape.bytes() /
                               Kernel.Work.Blocks[Loop.Entry].Runs.Items
                         : Found.Supposed.emplace(SupposedRow);
    if (Row->Trips < ShortestRow)
      continue;
    if (OnData)
      Suppositions.push_back(cure::supposeRows(*Row, Counted));
    Found.Apart.insert(Found.Apart.end(), Apart.begin(), Apart.end());
    Loops.push_back(std::move(*Row));
  }
  if (Loops.empty())
    return std::nullopt;

  Found.Before = Kernel.Work;
  for (const Cure &Each : Suppositions)
    Found.Before = Each.appliedTo(std::move(Found.Before), Target);
  double Least = INFINITY;
  for (const unsigned Ways : {Target.Lanes, Target.UsualGroupSize, Target.Lanes / 4}) {
    if (Ways < 2)
      continue;
    Workload After = cure::shareRows(Loops, Ways).appliedTo(Found.Before, Target);
    if (const double Seconds = estimate(After, Target).Seconds; Seconds * WorthTheTrouble < Least) {
      Least = Seconds;
      Found.Ways = Ways;
      Found.After = std::move(After);
    }
  }
  return Found;
}

} // namespace kernlint
