// Looks for two work-items of which only one reaches a barrier, wherever uniformity cannot rule
// that out. A bounds guard fails in just one group, so that group is searched for.
#include "Finders.h"

#include "kernlint/Frontend/SourceMap.h"

#include <algorithm>

namespace kernlint {
namespace {

class DivergenceFinder : public Observer {
public:
  DivergenceFinder(std::map<unsigned, Divergence> &Found, const Inquiry &In,
                   const Scenario &Setting, const Effort &Limits)
      : Found(Found), In(In), Facts(In.Facts), Model(In.Model), Setting(Setting),
        Lanes(Model, Setting, Limits) {}

  void search() {
    const std::vector<double> First = arrivalsIn({});
    const Index Last = Setting.Run.lastGroup();
    for (unsigned D = 0; D < 3 && ByGroup; ++D) {
      Index Group = {};
      Group[D] = Last[D];
      if (!Last[D] || arrivalsIn(Group) == First)
        continue;
      // Somewhere between the two, groups stop behaving like the first.
      for (int64_t Low = 0, High = Last[D]; High - Low > 1 && !done();) {
        Group[D] = Low + (High - Low) / 2;
        (arrivalsIn(Group) == First ? Low : High) = Group[D];
      }
    }
  }

  std::vector<double> arrivalsIn(const Index &Group) {
    Arrivals.assign(Facts.Barriers.size(), 0);
    Partings.clear();
    Lanes.run(Group, *this);
    return Arrivals;
  }

  bool done() const {
    return std::ssize(Found) ==
           llvm::count_if(Facts.Barriers, [](auto &Each) { return !Each.ProvablyConverged; });
  }

private:
  struct Parting {
    std::vector<Mask> Ways;
    /// Or else the trip on which each leaves a sampled loop.
    std::vector<int64_t> Exits;
    Taint Marks = 0;
    uint64_t Time = 0;
  };

  void onBranch(const Evaluator &, Taint Marks, llvm::ArrayRef<Mask> Ways) override {
    ByGroup |= (Marks & taint::Group) != 0;
    LastMarks[Lanes.block()] = Marks;
    if (!Ways.empty())
      Partings[Lanes.block()].push_back(
          {Ways, {}, Marks | (Lanes.control() & ~taint::Data), ++Clock});
  }

  void onSampling(const Evaluator &, unsigned, unsigned Test,
                  llvm::ArrayRef<int64_t> Exits) override {
    Partings[Test].push_back({{}, Exits, LastMarks[Test], ++Clock});
  }

  /// Two work-items of one group, or of one sub-group, of which the first has come.
  std::optional<std::pair<unsigned, unsigned>> findPair(Scope Joins) const {
    Mask Missing = Lanes.live();
    Missing.reset(Lanes.active());
    const unsigned Width = Joins == Scope::Warp ? Setting.Run.SubGroup : Missing.size();
    for (const unsigned Other : Missing.set_bits()) {
      const unsigned Start = Other / Width * Width;
      if (const int Item =
              Lanes.active().find_first_in(Start, std::min(Start + Width, Missing.size()));
          Item >= 0)
        return std::pair(Item, Other);
    }
    return std::nullopt;
  }

  /// The edge that `Item` took, if `Other` took another.
  std::optional<unsigned> wayApart(const Parting &Split, unsigned Block, unsigned Item,
                                   unsigned Other) const {
    if (!Split.Exits.empty()) {
      if (Split.Exits[Item] <= Split.Exits[Other])
        return std::nullopt;
      return Model.Code.Blocks[Block].Edges[0].LeavesLoop ? 1 : 0;
    }
    const auto WayOf = [&](unsigned Who) {
      return llvm::find_if(Split.Ways, [&](const Mask &Way) { return Way[Who]; });
    };
    if (WayOf(Item) == WayOf(Other) || std::max(WayOf(Item), WayOf(Other)) == Split.Ways.end())
      return std::nullopt;
    return WayOf(Item) - Split.Ways.begin();
  }

  void onBarrier(const Evaluator &, unsigned Site) override {
    const Barrier &Subject = Facts.Barriers[Site];
    Arrivals[Site] += Lanes.weight() * Lanes.active().count();
    if (Subject.ProvablyConverged || Found.contains(Site))
      return;
    const auto Pair = findPair(Subject.Joins);
    if (!Pair)
      return;
    const auto [Item, Other] = *Pair;
    const Parting *Cause = nullptr;
    unsigned CauseBlock = 0;
    unsigned CauseWay = 0;
    for (const unsigned Guard : Model.Flow.guardsOf(Subject.Block)) {
      for (const Parting &Split : Partings[Guard]) {
        const std::optional<unsigned> Way = wayApart(Split, Guard, Item, Other);
        if (Way && (!Cause || Split.Time > Cause->Time))
          std::tie(Cause, CauseBlock, CauseWay) = std::tuple(&Split, Guard, *Way);
      }
    }
    if (!Cause || Cause->Marks & (taint::Lost | taint::Stale))
      return;

    Witness Proof = witnessOf(Setting, Lanes.group(), Item, Other, Cause->Marks | Lanes.control());
    Assumptions &Assumed = Proof.Assumed;
    Assumed.SubGroup |= Subject.Joins == Scope::Warp && !Setting.Run.SubGroupKnown;
    Assumed.Contents |= (Lanes.control() & taint::Forced) != 0 && !Assumed.any();
    const bool Negated = Model.Sources
                             .find(Model.Flow.Blocks[CauseBlock]->getTerminator()->getDebugLoc(),
                                   SourceMap::Role::Condition)
                             .Negated;
    Found[Site] = {Site,
                   Proof,
                   In.branchAt(CauseBlock),
                   Model.Code.Blocks[CauseBlock].IsSwitch
                       ? std::nullopt
                       : std::optional((CauseWay == 0) != Negated),
                   Lanes.active().count(),
                   (Cause->Marks & taint::Data) != 0};
  }

  std::map<unsigned, Divergence> &Found;
  const Inquiry &In;
  const Measurements &Facts;
  const KernelModel &Model;
  const Scenario &Setting;
  Evaluator Lanes;
  std::vector<double> Arrivals;
  std::map<unsigned, std::vector<Parting>> Partings;
  std::map<unsigned, Taint> LastMarks;
  uint64_t Clock = 0;
  bool ByGroup = false;
};

} // namespace

std::vector<Divergence> findDivergentBarriers(const Inquiry &In) {
  if (llvm::all_of(In.Facts.Barriers, [](const Barrier &Each) { return Each.ProvablyConverged; }))
    return {};
  std::map<unsigned, Divergence> Found;
  const llvm::BitVector Unvisited = leadToUnvisited(In.Model, In.Counted.Seen.Visited);
  for (const StandIns Style : {StandIns::Fitting, StandIns::Ragged}) {
    const Scenario Setting = In.with(Style);
    Effort Limits{.Style = {.SplitWarps = true}};
    DivergenceFinder(Found, In, Setting, Limits).search();
    Limits.Explore = &Unvisited;
    if (Unvisited.any())
      DivergenceFinder(Found, In, Setting, Limits).arrivalsIn(Setting.Run.lastGroup());
    if (In.Facts.Assumed.Values.empty())
      break;
  }
  const auto All = llvm::make_second_range(Found);
  return {All.begin(), All.end()};
}

} // namespace kernlint
