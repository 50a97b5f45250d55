// Cures that change what a work-item does.
#include "kernlint/Model/Cures.h"

#include <algorithm>
#include <cmath>

namespace kernlint::cure {

Cure coalesce(const Numbers &Accesses) {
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
      Each.Issued.Transactions = Each.Issued.Ideal;
      Each.Issued.Lines = std::max(Each.Issued.Requests, Each.Issued.Ideal / GranulesPerLine);
      Each.FreshGranules = Each.Issued.Ideal * std::min(1.0, Fresh / Ideal);
      Each.FreshBursts = Each.FreshGranules * Target.GranuleBytes / Target.BurstBytes;
      Each.FreshLines = Each.FreshGranules / GranulesPerLine;
    }
  });
}

Cure widen(const Factors &Accesses) {
  return Cure([=](Workload &Work, const Profile &Target) {
    for (const auto &[Number, Merged] : Accesses) {
      Traffic &Issued = Work.Accesses[Number].Issued;
      Issued.Requests /= Merged;
      Issued.Lines = std::max(Issued.Requests, Issued.Bytes / Target.LineBytes);
      Issued.Transactions = Issued.Ideal =
          std::max(Issued.Requests, Issued.Bytes / Target.GranuleBytes);
    }
  });
}

Cure keepWhole(const std::map<unsigned, Access> &Accesses) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const auto &[Number, Each] : Accesses) {
      Traffic &Issued = Work.Accesses[Number].Issued = Each.Whole;
      Issued.Requests *=
          std::max(std::ceil(Each.Shape.bytes() / 16.0), std::ceil(Each.Shape.Components / 4.0));
    }
  });
}

Cure tile(const Factors &Accesses) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const auto &[Number, Times] : Accesses) {
      AccessWork &Load = Work.Accesses[Number];
      AccessWork FromTile{.Memory = Space::Local,
                          .Block = Load.Block,
                          .Buffer = Load.Buffer,
                          .Issued = Load.Issued};
      FromTile.Issued.Transactions = FromTile.Issued.Ideal = FromTile.Issued.Requests;
      Load.Issued = Load.Issued.scaled(1 / Times);
      Work.Accesses.push_back(FromTile);
      Work.Blocks[FromTile.Block].Barriers += 1 / Times;
    }
  });
}

Cure clearConflicts(const Numbers &Accesses) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const unsigned Each : Accesses)
      Work.Accesses[Each].Issued.Transactions = Work.Accesses[Each].Issued.Ideal;
  });
}

Cure combineAtomics(const Numbers &Accesses) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const unsigned Each : Accesses)
      Work.Accesses[Each].Queued /= Work.Accesses[Each].Sharers;
  });
}

Cure keepInRegisters(const std::vector<SpilledArray> &Arrays) {
  return Cure([=](Workload &Work, const Profile &) {
    for (const SpilledArray &Array : Arrays)
      for (const unsigned Each : Array.Accesses)
        Work.Accesses[Each].Issued = {};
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

Cure removeBarrier(unsigned Block) {
  return Cure([=](Workload &Work, const Profile &) { --Work.Blocks[Block].Barriers; });
}

Cure halveLocalMemory() {
  return Cure([](Workload &Work, const Profile &) { Work.LocalBytes /= 2; });
}

} // namespace kernlint::cure
