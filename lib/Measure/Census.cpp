#include "kernlint/Measure/Census.h"

#include "kernlint/Core/Numbers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernlint {
namespace {

constexpr int64_t ThoroughWork = 12'000'000;
/// With this, the estimates of CLBlast's tunable kernels move by about 1%.
constexpr int64_t BriefWork = ThoroughWork / 16;
constexpr int64_t MostGroups = 2048;
/// Groups that must agree before the rest are taken on trust: where conditions depend on the
/// group, and where at most alignment does.
constexpr int64_t AgreeingWhenGuarded = 96;
constexpr int64_t AgreeingWhenAlike = 6;
/// Alignment repeats within this many groups.
constexpr int64_t MostForAlignment = 128;
constexpr int64_t TracedGroups = 2;

/// A box of groups, visited in an order that covers it evenly however early it stops.
class Stratum {
public:
  Stratum(const KernelModel &Model, const Index &Origin, const Extent &Size)
      : Sum(Model), Origin(Origin), Size(Size), Step(spreadingStep(Size.count())) {}

  Index next() {
    Index Group = Size.at(Position);
    Position = (Position + Step) % Size.count();
    ++Taken;
    for (unsigned D = 0; D < 3; ++D)
      Group[D] += Origin[D];
    return Group;
  }
  bool exhausted() const { return Taken == Size.count(); }
  /// The groups that each sample stands for.
  double weight() const { return static_cast<double>(Size.count()) / static_cast<double>(Taken); }
  int64_t count() const { return Size.count(); }
  int64_t taken() const { return Taken; }

  Tally Sum;

private:
  Index Origin;
  Extent Size;
  int64_t Step;
  int64_t Position = 0;
  int64_t Taken = 0;
};

/// The largest comes first.
std::vector<Stratum> stratify(const KernelModel &Model, const Extent &Groups) {
  std::vector<Stratum> Strata;
  for (int64_t Code = 0; Code < 27; ++Code) {
    const Index Part = Extent{{3, 3, 3}}.at(Code);
    Index Origin = {};
    Extent Size;
    for (unsigned D = 0; D < 3; ++D) {
      Origin[D] = Part[D] == 2 ? Groups[D] - 1 : Part[D];
      Size.Size[D] =
          Part[D] == 1 ? std::max<int64_t>(0, Groups[D] - 2) : Part[D] == 0 || Groups[D] > 1;
    }
    if (Size.count() > 0)
      Strata.emplace_back(Model, Origin, Size);
  }
  std::ranges::stable_sort(Strata, std::greater(), &Stratum::count);
  return Strata;
}

Taint joined(llvm::ArrayRef<Taint> Marks) {
  return std::accumulate(Marks.begin(), Marks.end(), Taint{0}, std::bit_or());
}

void sampleByStrata(Census &Result, const KernelModel &Model, const Scenario &Setting,
                    int64_t Budget) {
  const Extent Groups = Setting.Run.groups();
  Evaluator Lanes(Model, Setting, {Budget / std::min<int64_t>(Groups.count() + 1, 12), 32, 4096});
  std::vector<Stratum> Strata = stratify(Model, Groups);
  std::optional<Tally> First;
  bool Agree = true;
  for (int64_t Taken = 0; Taken < Groups.count(); ++Taken) {
    // Each stratum gets one group, and then the one whose samples stand for the most.
    Stratum &Next =
        Taken < std::ssize(Strata)
            ? Strata[Taken]
            : *std::ranges::max_element(
                  Strata, {},
                  [](const Stratum &Each) {
                    return Each.exhausted()
                               ? 0
                               : Each.weight() /
                                     std::sqrt(std::sqrt(static_cast<double>(Each.count())));
                  });
    const bool Traced = Taken < TracedGroups || Taken + 1 == std::ssize(Strata);
    const Tally Counted = Result.Seen.count(Lanes, Next.next(), Traced);
    Next.Sum.add(Counted, 1);
    if (!First)
      First = Counted;
    Agree &= Counted == *First;

    const bool Guarded = joined(Result.Seen.Conditions) & taint::Group;
    const bool Bent =
        llvm::any_of(Result.Seen.Accesses, [](auto &Notes) { return Notes.Address & taint::Bent; });
    const int64_t Enough = Agree ? (Guarded || Bent ? AgreeingWhenGuarded : AgreeingWhenAlike)
                                 : (Guarded || Bent ? MostGroups : MostForAlignment);
    if (Taken + 1 >= std::ssize(Strata) && (Taken + 1 >= Enough || Lanes.spent() > Budget))
      break;
  }
  for (const Stratum &Each : Strata)
    Result.Totals.add(Each.Sum, Each.weight());
  Result.EveryGroup = llvm::all_of(Strata, [](const Stratum &Each) { return Each.exhausted(); });
}

double workIn(const Tally &Counted) {
  double Sum = 0;
  for (const Executions &Each : Counted.Blocks)
    Sum += Each.Items;
  return Sum;
}

void sampleQuickly(Census &Result, const KernelModel &Model, const Scenario &Setting) {
  const Extent Groups = Setting.Run.groups();
  Evaluator Lanes(Model, Setting);
  Result.EveryGroup = Groups.count() == 1;
  const Index Middle = {Groups[0] / 2, Groups[1] / 2, Groups[2] / 2};
  const Tally Typical = Result.Seen.count(Lanes, Middle, true);
  auto Others = static_cast<double>(Groups.count());
  if (Groups.count() > 1) {
    const bool Guarded = joined(Result.Seen.Conditions) & taint::Group;
    const Tally First = Result.Seen.count(Lanes, {}, Guarded);
    // This one also shows the span of each buffer.
    const Tally Last =
        Groups.count() > 2 ? Result.Seen.count(Lanes, Setting.Run.lastGroup(), false) : Typical;
    // An assumed launch fits its arguments, so a guess that idles most groups is a wrong guess.
    // Where the last group is busy again, the kernel is meant for the border.
    const bool Misfit =
        !Setting.Run.GlobalGiven && std::max(workIn(Typical), workIn(Last)) < workIn(First) / 2 &&
        llvm::any_of(
            Result.Seen.Conditions,
            [](Taint Marks) { return Marks & taint::Group && Marks & taint::StandIn; });
    const double Like = Misfit ? Others : 1;
    Result.Totals.add(First, Like);
    Others -= Like;
  }
  Result.Totals.add(Typical, Others);
}

} // namespace

llvm::BitVector leadToUnvisited(const KernelModel &Model, const llvm::BitVector &Visited) {
  llvm::BitVector Wanted(Visited.size());
  const auto Want = [&](unsigned Block) {
    const llvm::DomTreeNode *Node = Model.Flow.Dominators.getNode(Model.Flow.Blocks[Block]);
    for (; Node && !Visited[Model.Flow.indexOf(Node->getBlock())]; Node = Node->getIDom()) {
      Wanted.set(Model.Flow.indexOf(Node->getBlock()));
      // A join is reached through its predecessors, none of which dominates it.
      for (const llvm::BasicBlock *Before : llvm::predecessors(Node->getBlock()))
        if (!Visited[Model.Flow.indexOf(Before)])
          Wanted.set(Model.Flow.indexOf(Before));
    }
  };
  for (const AccessSite &Site : Model.Sites.Accesses)
    if (Site.How != AccessSite::Via::Image)
      Want(Site.Block);
  for (const BarrierSite &Site : Model.Sites.Barriers)
    Want(Site.Described.Block);
  return Wanted;
}

Census::Census(const KernelModel &Model, const Scenario &Setting, Depth Wanted)
    : Seen(Model, Setting), Totals(Model) {
  if (Wanted == Depth::Quick)
    sampleQuickly(*this, Model, Setting);
  else
    sampleByStrata(*this, Model, Setting, Wanted == Depth::Brief ? BriefWork : ThoroughWork);
}

void Census::explore(const KernelModel &Model, const Scenario &Setting) {
  const llvm::BitVector Wanted = leadToUnvisited(Model, Seen.Visited);
  if (Wanted.none())
    return;
  Effort Forcing;
  Forcing.Explore = &Wanted;
  Evaluator Lanes(Model, Setting, Forcing);
  Counter Found(Model, Setting);
  Found.count(Lanes, {}, false);
  for (const auto [Site, Notes, Forced] :
       llvm::zip(Model.Sites.Accesses, Seen.Accesses, Found.Accesses))
    if (!Seen.Visited[Site.Block])
      Notes = std::move(Forced);
  for (const unsigned Block : Found.Visited.set_bits())
    if (!Seen.Visited[Block])
      Seen.Controls[Block] = Found.Controls[Block] | taint::Forced;
}

} // namespace kernlint
