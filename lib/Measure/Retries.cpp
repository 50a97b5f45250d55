// How often a compare-and-swap is tried. Of n work-items that want one address at once, one gets
// through in each round, so they take n (n + 1) / 2 tries in all.
#include "Parts.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace llvm;

using Visits = DenseMap<int64_t, double, AddressKeys>;

/// Of one swap.
struct Crowd {
  /// Pairs that have one address, each operation with itself too: in one execution by a group, and
  /// between groups.
  double PairsWithin = 0;
  double PairsAcross = 0;
  double PossibleAcross = 0;
  double Operations = 0;
  double Executions = 0;
  Visits OfThisGroup;
  Visits OfEarlierGroups;

  void endGroup() {
    double Own = 0;
    for (const auto &[Address, Count] : OfThisGroup) {
      PairsAcross += Count * OfEarlierGroups[Address];
      OfEarlierGroups[Address] += Count;
      Own += Count;
    }
    PossibleAcross += Own * (Operations - Own);
    OfThisGroup.clear();
  }

  /// Those that want an operation's address while it does, itself among them.
  double contenders(double OtherGroups) const {
    const double Chance = PossibleAcross > 0 ? PairsAcross / PossibleAcross : 0;
    return PairsWithin / Operations + Chance * OtherGroups * Operations / Executions;
  }
};

class Watcher : public Observer {
public:
  std::map<unsigned, Crowd> BySite;

private:
  void onAccess(const Evaluator &Lanes, unsigned Site, const Register &Address, const Register &,
                const Register &) override {
    const auto Wanted = BySite.find(Site);
    if (Wanted == BySite.end() || Address.Marks & taint::Data)
      return;
    Crowd &Sum = Wanted->second;
    Visits Now;
    for (const unsigned Item : Lanes.active().set_bits()) {
      Sum.PairsWithin += 2 * Now[Address[Item]]++ + 1;
      ++Sum.OfThisGroup[Address[Item]];
      ++Sum.Operations;
    }
    ++Sum.Executions;
  }
};

void repeat(Workload &Work, const LoopCode &Loop, double Contenders) {
  const Executions First = Work.Blocks[Loop.Header].Runs;
  if (First.Items <= 0)
    return;
  // Each work-item's turn is as likely to come in any round, and the others wait for the last.
  const auto Slowest = [&](double Items) { return 1 + (Contenders - 1) * Items / (Items + 1); };
  const double ByItem = Slowest(1);
  const double ByWarp = Slowest(First.Items / First.Warps);
  for (unsigned Block = Loop.Header; Block < Loop.End; ++Block) {
    Executions &Runs = Work.Blocks[Block].Runs;
    Runs = {Runs.Groups * ByWarp, Runs.Warps * ByWarp, Runs.Items * ByItem, Runs.Longest * ByWarp};
  }
  for (AccessWork &Access : Work.Accesses) {
    if (Access.Block < Loop.Header || Access.Block >= Loop.End)
      continue;
    const double Requests = Access.Issued.Requests * ByWarp;
    Access.Issued = Access.Issued.scaled(ByItem);
    Access.Issued.Requests = Requests;
    Access.Queued *= ByItem;
    Access.Tries = ByItem;
  }
}

} // namespace

void addRetries(Workload &Work, const Observed &In, double Together) {
  const std::vector<LoopCode> &Loops = In.Model.code(false, /*Replays=*/true).Loops;
  Watcher Watching;
  for (const LoopCode &Loop : Loops)
    if (Loop.Retries)
      Watching.BySite.try_emplace(*Loop.Retries);
  if (Watching.BySite.empty())
    return;
  Evaluator Lanes(In.Model, In.Setting);
  for (const Index &Group : firstGroups(In.Setting.Run, static_cast<int64_t>(Together))) {
    Lanes.run(Group, Watching);
    for (Crowd &Each : make_second_range(Watching.BySite))
      Each.endGroup();
  }
  for (const LoopCode &Loop : Loops)
    if (Loop.Retries && Watching.BySite[*Loop.Retries].Operations > 0)
      repeat(Work, Loop,
             Watching.BySite[*Loop.Retries].contenders(
                 Work.Accesses[*Loop.Retries].Memory == Space::Local ? 0 : Together - 1));
}

} // namespace kernlint
