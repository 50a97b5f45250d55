// Cures that share the same work out in another way.
#include "kernlint/Model/Cures.h"

#include "kernlint/Model/Slots.h"

#include <algorithm>
#include <cmath>

namespace kernlint::cure {

Cure packLanes(const Numbers &Blocks, bool WithinGroups) {
  return Cure([=](Workload &Work, const Profile &Target) {
    std::vector<double> Scale(Work.Blocks.size(), 1);
    for (const unsigned Block : Blocks) {
      Executions &Runs = Work.Blocks[Block].Runs;
      if (Runs.Warps <= 0)
        continue;
      const double Needed = std::max(Runs.Items / Target.Lanes, WithinGroups ? Runs.Groups : 0);
      Scale[Block] = std::min(1.0, Needed / Runs.Warps);
      Runs.Warps *= Scale[Block];
      if (!WithinGroups)
        Runs.shorten(1 / Scale[Block]);
    }
    for (AccessWork &Access : Work.Accesses) {
      Traffic &Issued = Access.Issued;
      if (Scale[Access.Block] == 1)
        continue;
      const bool Local = Access.Memory == Space::Local && Target.Banks;
      const double Unit = Local ? Target.Banks * BankBytes : Target.GranuleBytes;
      Issued.Requests *= Scale[Access.Block];
      Issued.Passes *= Scale[Access.Block];
      Issued.Transactions =
          std::max(Issued.Transactions * Scale[Access.Block], Issued.Bytes / Unit);
      Issued.Lines = std::min(Issued.Lines, std::max(Issued.Lines * Scale[Access.Block],
                                                     Issued.Bytes / Target.LineBytes));
    }
  });
}

Cure shareOut(const Numbers &Blocks, double Ways) {
  return Cure([=](Workload &Work, const Profile &Target) {
    for (const unsigned Block : Blocks)
      Work.Blocks[Block].Runs.shorten(Ways);
    Work = packLanes(Blocks, /*WithinGroups=*/true).appliedTo(std::move(Work), Target);
  });
}

Cure parallelize(const Numbers &Blocks, double Trips) {
  return Cure([=](Workload &Work, const Profile &Target) {
    Work.GroupSize = Target.UsualGroupSize;
    Work = shareOut(Blocks, std::min(Trips, Work.GroupSize)).appliedTo(std::move(Work), Target);
    const double Groups = std::clamp<double>(Trips / Work.GroupSize, 1, 8 * Target.ComputeUnits);
    Work.Groups = std::max(Work.Groups, Groups);
    for (const unsigned Block : Blocks)
      Work.Blocks[Block].Runs.Longest /= Groups;
  });
}

Cure regroup(double Times) {
  return Cure([=](Workload &Work, const Profile &) {
    Work.Groups *= Times;
    for (BlockWork &Block : Work.Blocks)
      Block.Runs.Longest /= Times;
  });
}

Cure mergeGroups(double Times) {
  return Cure([=](Workload &Work, const Profile &Target) {
    Work = regroup(1 / Times).appliedTo(packLanes(allBlocks(Work)).appliedTo(Work, Target), Target);
    Work.GroupSize *= Times;
    Work.LocalBytes *= Times;
  });
}

Cure coarsen(double Times, bool Reduces) {
  return Cure([=](Workload &Work, const Profile &Target) {
    Work = regroup(1 / Times).appliedTo(std::move(Work), Target);
    std::vector<bool> PerElement(Work.Blocks.size(), !Reduces);
    for (const AccessWork &Each : Work.Accesses)
      PerElement[Each.Block] =
          PerElement[Each.Block] || (Each.Memory != Space::Local && Each.Kind == AccessKind::Load);
    for (LoadRound &Round : Work.Rounds) {
      if (!PerElement[Round.Block])
        continue;
      Round.Times /= Times;
      for (auto &Load : Round.Loads)
        Load.second *= Times;
    }
    for (size_t I = 0; I < Work.Blocks.size(); ++I) {
      if (Executions &Runs = Work.Blocks[I].Runs; !PerElement[I]) {
        Runs.shorten(Times);
        Runs.Warps /= Times;
      }
    }
    // A reduction sums an item's elements first, and so runs its tree once for all of them.
    for (AccessWork &Each : Work.Accesses)
      if (!PerElement[Each.Block])
        Each.Issued = Each.Issued.scaled(1 / Times);
  });
}

Cure widenPipeline(double Times) {
  return Cure([=](Workload &Work, const Profile &) { Work.ItemsPerClock *= Times; });
}

Cure unroll(const Numbers &Blocks, double Copies) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const unsigned Block : Blocks)
      Work.Blocks[Block].Copies *= Copies;
  });
}

Cure unpipeline() {
  return Cure([](Workload &Work, const Profile &) {
    std::vector<double> Waits(Work.Blocks.size());
    for (const LoadRound &Round : Work.Rounds)
      Waits[Round.Block] += Round.Times;
    for (size_t I = 0; I < Waits.size(); ++I)
      Work.Blocks[I].Copies /= 1 + Work.Blocks[I].Cost.total() + Waits[I];
  });
}

} // namespace kernlint::cure
