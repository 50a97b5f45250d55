// Cures that change what a work-item does.
#include "kernlint/Model/Cures.h"

#include "kernlint/Model/Estimate.h"
#include "kernlint/Model/Transactions.h"

#include <algorithm>
#include <cmath>

namespace kernlint::cure {
namespace {

/// The swap's block, and the loads in it, run once.
void stopRetries(Workload &Work, const AccessWork &Swap) {
  const double Tries = Swap.Tries;
  Executions &Runs = Work.Blocks[Swap.Block].Runs;
  Runs = {Runs.Groups / Tries, Runs.Warps / Tries, Runs.Items / Tries, Runs.Longest / Tries};
  for (AccessWork &Each : Work.Accesses) {
    if (Each.Block == Swap.Block) {
      Each.Issued = Each.Issued.scaled(1 / Tries);
      Each.Queued /= Tries;
      Each.Tries = 1;
    }
  }
}

} // namespace

Cure coalesce(const Numbers &Accesses, double Rows) {
  return Cure([=](Workload &Work, const Profile &Target) {
    const double GranulesPerLine = static_cast<double>(Target.LineBytes) / Target.GranuleBytes;
    std::map<std::pair<unsigned, AccessKind>, std::pair<double, double>> FreshAndIdeal;
    for (const unsigned Member : Accesses) {
      const AccessWork &Each = Work.Accesses[Member];
      auto &[Fresh, Ideal] = FreshAndIdeal[{Each.Buffer, Each.Kind}];
      Fresh += Each.FreshGranules;
      Ideal += Each.Issued.Ideal;
    }
    for (const unsigned Member : Accesses) {
      AccessWork &Each = Work.Accesses[Member];
      const auto [Fresh, Ideal] = FreshAndIdeal[{Each.Buffer, Each.Kind}];
      if (Ideal <= 0)
        continue;
      Each.MergedTraffic = 1;
      Each.Issued.Transactions = Each.Issued.Ideal;
      Each.Issued.Passes = std::max(Each.Issued.Requests, Each.Issued.Ideal / GranulesPerLine);
      Each.Issued.Lines =
          std::max(Each.Issued.Passes, std::min(Rows * Each.Issued.Requests, Each.Issued.Ideal));
      setFresh(Each, Each.Issued.Ideal * std::min(1.0, Fresh / Ideal) * Target.GranuleBytes,
               Target);
    }
  });
}

Cure widen(const Factors &Accesses) {
  return Cure([=](Workload &Work, const Profile &Target) {
    for (const auto &[Number, Merged] : Accesses) {
      Traffic &Issued = Work.Accesses[Number].Issued;
      Work.Accesses[Number].LaneBytes *= Merged;
      Issued.Requests /= Merged;
      Issued.Passes = Issued.Lines = std::max(Issued.Requests, Issued.Bytes / Target.LineBytes);
      Issued.Transactions = Issued.Ideal =
          std::max(Issued.Requests, Issued.Bytes / Target.GranuleBytes);
    }
  });
}

Cure keepWhole(const std::map<unsigned, Access> &Accesses) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const auto &[Number, Each] : Accesses) {
      Traffic &Issued = Work.Accesses[Number].Issued = Each.Whole;
      const double Pieces =
          std::max(std::ceil(Each.Shape.bytes() / 16.0), std::ceil(Each.Shape.Components / 4.0));
      Issued.Requests *= Pieces;
      Issued.Passes = Issued.Lines;
      Work.Accesses[Number].LaneBytes = Each.Shape.bytes() / Pieces;
    }
  });
}

Cure clearConflicts(const Numbers &Accesses) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const unsigned Number : Accesses) {
      AccessWork &Each = Work.Accesses[Number];
      Each.MergedTraffic = std::min(1.0, Each.MergedTraffic * Each.Issued.waste());
      Each.Issued.Transactions = Each.Issued.Ideal;
    }
  });
}

Cure combineAtomics(const Numbers &Accesses) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const unsigned Each : Accesses) {
      Work.Accesses[Each].Queued /= Work.Accesses[Each].Sharers;
      stopRetries(Work, Work.Accesses[Each]);
    }
  });
}

Cure keepInRegisters(const std::vector<SpilledArray> &Arrays) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const SpilledArray &Array : Arrays) {
      Work.PrivateBytes -= static_cast<double>(Array.Bytes);
      for (const unsigned Each : Array.Accesses)
        Work.Accesses[Each].Issued = {};
    }
  });
}

Cure useFloats(const std::vector<Promotion> &Promotions) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const Promotion &Each : Promotions) {
      for (const auto &[Block, Cost] : Each.Cost) {
        Work.Blocks[Block].Cost.add(Cost, -1);
        Work.Blocks[Block].Cost.add(Each.InFloat.at(Block));
      }
    }
  });
}

Cure useCheaperForms(const std::vector<SlowOperation> &Slow) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const SlowOperation &Each : Slow)
      for (const auto &[Block, Saving] : Each.Saving)
        Work.Blocks[Block].Cost.add(Saving, -1);
  });
}

Cure avoidSpills() {
  return Cure([](Workload &Work, const Profile &Target) {
    Work.Allocated = Allocation{allocate(Work, Target).Registers, 0};
  });
}

Cure limitRegisters(unsigned Registers) {
  return Cure([=](Workload &Work, const Profile &) { Work.Allocated = Allocation{Registers, 0}; });
}

Cure removeBarrier(unsigned Block) {
  return Cure([=](Workload &Work, const Profile &) {
    Work.Blocks[Block].Barriers = std::max(0.0, Work.Blocks[Block].Barriers - 1);
  });
}

Cure halveLocalMemory() {
  return Cure([](Workload &Work, const Profile &) { Work.LocalBytes /= 2; });
}

} // namespace kernlint::cure
