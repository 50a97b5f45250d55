#include "kernlint/Lanes/Cover.h"

#include "Changes.h"
#include "kernlint/Lanes/Evaluator.h"
#include "kernlint/Lanes/Guess.h"

#include <set>

namespace kernlint {
namespace {

using namespace llvm;

/// In the units of `Machine::Spent`, for all the trials of one kernel: some tens of milliseconds.
constexpr int64_t SearchWork = 8'000'000;
/// What it takes to set a trial up, in the same units.
constexpr int64_t TrialWork = 2000;
/// Each step is analysed in full, which costs about as much as the first.
constexpr size_t MostSteps = 12;

class Trial : public Observer {
public:
  Trial(const KernelModel &Model, LaunchOptions Options, const Proposal &Proposed)
      : Proposed(Proposed), Runs(Model.Flow.Blocks.size()), Conditions(Runs.size()) {
    Options.Proposed = Proposed;
    Setting = chooseArguments(Model, Options, inferLaunch(Model, Options), StandIns::Fitting);
    Evaluator Lanes(Model, Setting);
    Lanes.run({}, *this);
    if (any_of(Conditions, [](Taint Marks) { return Marks & taint::Group; }))
      Lanes.run(Setting.Run.lastGroup(), *this);
    Spent = Lanes.spent() + TrialWork;
  }

  Proposal Proposed;
  Scenario Setting;
  BitVector Runs;
  BitVector Adds;
  /// By block: the taint of its condition, and of the ends of the loops around it.
  std::vector<Taint> Conditions;
  DenseMap<unsigned, Taint> InLoops;
  int64_t Spent = 0;
  bool Forced = false;

private:
  void onBlock(const Evaluator &Lanes) override { Runs.set(Lanes.block()); }
  void onBranch(const Evaluator &Lanes, Taint Marks, ArrayRef<Mask>) override {
    Conditions[Lanes.block()] |= Marks;
    for (const Evaluator::Frame &Around : Lanes.loops())
      InLoops[Lanes.block()] |= Around.ExitMarks | (Around.Stands > 1 ? taint::Stale : 0);
  }
};

class Search {
public:
  Search(const KernelModel &Model, const LaunchOptions &Options, const BitVector &Known,
         bool Guessed)
      : Model(Model), Flow(Model.Flow), Options(Options), Guessed(Guessed),
        Sites(Flow.Blocks.size()) {
    for (const AccessSite &Site : Model.Sites.Accesses)
      Sites.set(Site.Block);
    for (const BarrierSite &Site : Model.Sites.Barriers)
      Sites.set(Site.Described.Block);
    Result.Reached = Known;
    Result.Live = Result.Open = BitVector(Sites.size(), true);
  }

  Cover run() && {
    if (Sites.test(Result.Reached)) {
      Trial &First = Kept.emplace_back(Model, Options, Options.Proposed);
      First.Adds = Result.Reached = First.Runs |= Result.Reached;
      while (advance())
        continue;
      Result.Live = reachable([&](unsigned Guard) { return isConstant(Guard); });
      Result.Open = reachable([&](unsigned Guard) { return isSettled(Guard); });
    }
    for (const Trial &Each : Kept)
      Result.Steps.push_back({Each.Proposed, Each.Runs, Each.Adds, Each.Forced});
    return std::move(Result);
  }

private:
  /// What decides this guard in this trial.
  Taint marksOf(unsigned Guard, const Trial &In) const {
    const Loop *Around = Flow.LoopTree.getLoopFor(Flow.Blocks[Guard]);
    const bool ByTrip =
        Around && Model.Changes.of(conditionOf(*Flow.Blocks[Guard]), *Around->getOutermostLoop()) !=
                      Recurrences::Change::None;
    return In.Conditions[Guard] | (ByTrip ? In.InLoops.lookup(Guard) : 0);
  }

  /// No guess has a say in it.
  bool isSettled(unsigned Guard) const {
    return !Guessed && all_of(Kept, [&](const Trial &Each) {
      const Taint Known = Each.Setting.Run.localIsFixed() ? taint::Item : 0;
      const Taint Sampled =
          Each.Setting.Run.GlobalGiven ? taint::Item | taint::Group | taint::Bent : 0;
      return !(marksOf(Guard, Each) & ~(Known | Sampled));
    });
  }

  /// It goes the same way in every launch that the kernel accepts.
  bool isConstant(unsigned Guard) const {
    if (!isSettled(Guard))
      return false;
    return Model.Changes.isFolded(conditionOf(*Flow.Blocks[Guard])) ||
           (Options.Arguments.empty() && !Options.Global && !Options.Local && !Options.SubGroup &&
            Options.Images.empty());
  }

  /// The blocks that could run, if guards that were reached and for which `Stays` holds never go
  /// another way.
  BitVector reachable(function_ref<bool(unsigned)> Stays) const {
    BitVector Found = Result.Reached;
    for (unsigned Block = 0; Block < Found.size(); ++Block)
      if (Found[Block] &&
          !(Result.Reached[Block] && conditionOf(*Flow.Blocks[Block]) && Stays(Block)))
        for (const Edge &Way : Model.Code.Blocks[Block].Edges)
          Found.set(Way.Target);
    return Found;
  }

  /// The blocks that have not run, and that lead to a site that has not.
  BitVector wanted() const {
    BitVector Found = Sites;
    Found.reset(Result.Reached);
    for (unsigned Block = Found.size(); Block-- > 0;)
      if (!Result.Reached[Block] && any_of(Model.Code.Blocks[Block].Edges,
                                           [&](const Edge &Way) { return Found[Way.Target]; }))
        Found.set(Block);
    return Found;
  }

  bool advance() {
    const BitVector Wanted = wanted();
    for (size_t From = Kept.size(); From-- > 0;) {
      for (const unsigned Guard : Kept[From].Runs.set_bits()) {
        const auto Waiting = count_if(Model.Code.Blocks[Guard].Edges,
                                      [&](const Edge &Way) { return Wanted[Way.Target]; });
        if (Waiting && Tried.emplace(From, Guard, Waiting).second && turn(From, Guard, Wanted))
          return true;
      }
    }
    return false;
  }

  bool turn(size_t From, unsigned Guard, const BitVector &Wanted) {
    const Trial &Old = Kept[From];
    std::vector<Proposal> Changes;
    if (Spent < SearchWork)
      Changes = changesAt(Model, Old.Setting, Old.Proposed, Guard, marksOf(Guard, Old));
    const size_t Natural = Changes.size();
    if (const BlockCode &Block = Model.Code.Blocks[Guard];
        Guessed && !isa<Constant>(conditionOf(*Flow.Blocks[Guard])))
      for (const auto [Number, Way] : enumerate(Block.Edges))
        if (Wanted[Way.Target])
          Changes.emplace_back(Old.Proposed).Results[Block.Origin] = static_cast<double>(Number);
    for (const auto [Number, Each] : enumerate(Changes)) {
      if (Spent > (Number < Natural ? 1 : 2) * SearchWork)
        continue;
      Trial New(Model, Options, Each);
      Spent += New.Spent;
      New.Forced = Old.Forced || Number >= Natural;
      const bool Replaces = From > 0 && !Old.Adds.test(New.Runs) && New.Forced == Old.Forced;
      if (!New.Runs.anyCommon(Wanted) || (!Replaces && Kept.size() == MostSteps))
        continue;
      (New.Adds = New.Runs).reset(Result.Reached);
      Result.Reached |= New.Runs;
      if (Replaces) {
        New.Adds |= Old.Adds;
        Kept[From] = std::move(New);
      } else {
        Kept.push_back(std::move(New));
      }
      return true;
    }
    return false;
  }

  const KernelModel &Model;
  const ControlFlow &Flow;
  const LaunchOptions &Options;
  const bool Guessed;
  /// The blocks with an access or a barrier.
  BitVector Sites;
  std::vector<Trial> Kept;
  /// A trial, a guard, and how many of its ways were still wanted.
  std::set<std::tuple<size_t, unsigned, ptrdiff_t>> Tried;
  int64_t Spent = 0;
  Cover Result;
};

} // namespace

Cover findCover(const KernelModel &Model, const LaunchOptions &Options, const BitVector &Known,
                bool Guessed) {
  return Search(Model, Options, Known, Guessed).run();
}

} // namespace kernlint
