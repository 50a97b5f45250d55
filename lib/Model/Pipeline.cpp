#include "Terms.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernlint {

/// An FPGA kernel is one pipeline, as fast as its busiest stage. An item that a branch switches
/// off still takes its slot. There is no cache, so each access goes to the memory's port for
/// itself.
void addPipelineTerms(const Pricing &Sum) {
  const auto &[Work, Target, Result, Parts] = Sum;
  const double Clock = 1e-9 / Target.ClockGhz;
  // A block in which nothing is left, such as the test of a short loop, is no stage.
  std::vector<double> Slots(Work.Blocks.size());
  const auto AddStage = [&](size_t Block) {
    Slots[Block] = Work.Blocks[Block].Runs.Items / Work.Blocks[Block].Copies;
  };
  for (size_t I = 0; I < Work.Blocks.size(); ++I)
    if (Work.Blocks[I].Cost.total() > 0)
      AddStage(I);
  addMemoryTerm(Sum);
  for (size_t I = 0; I < Work.Accesses.size(); ++I) {
    const AccessWork &Access = Work.Accesses[I];
    if (Access.ShareMade > 0)
      AddStage(Access.Block);
    if (Access.Memory == Space::Local || Access.Memory == Space::Private)
      continue;
    const Traffic Made = Access.made();
    // Memory has to read a burst that is written only in part.
    const double Partial =
        Access.Kind == AccessKind::Load
            ? 0
            : std::max(0.0, Made.Transactions - Made.Bytes / Target.GranuleBytes);
    Result[Limit::Atomics] += at(Parts.Accesses[I], Limit::Atomics) =
        Access.Queued * Target.AtomicNs * 1e-9;
    Result[Limit::Requests] += at(Parts.Accesses[I], Limit::Requests) =
        Clock * (Made.Transactions * Target.PassClocks + Partial * Target.StoreGranuleClocks +
                 Made.Requests * Target.RequestClocks / Work.ItemsPerClock);
  }
  const double Busiest =
      std::accumulate(Slots.begin(), Slots.end(), Work.items(), std::ranges::max);
  Result[Limit::Issue] = Busiest / Work.ItemsPerClock * Clock;
  for (size_t I = 0; I < Work.Blocks.size(); ++I)
    if (Slots[I] == Busiest)
      at(Parts.Arithmetic[I], Limit::Issue) = Work.Blocks[I].Cost.total();
}

} // namespace kernlint
