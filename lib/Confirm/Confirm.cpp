#include "kernlint/Confirm/Confirm.h"

#include "Timing.h"
#include "Verdicts.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Interrupt.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>
#include <utility>

namespace kernlint {
namespace {

constexpr int64_t MostGroups = 64;
constexpr int64_t MostItems = 8192;
constexpr uint64_t FullQuota = 1024;
constexpr uint64_t LeastLog = 1 << 16;
/// Loop trips for all the traced work-items together, which is about a second's worth.
constexpr int64_t TotalFuel = 1 << 24;
constexpr const char *EmptyKernel = "__kl_empty";

/// Accesses and branches in the whole launch.
double eventsIn(const Workload &Work, double MostPerItem = INFINITY) {
  double Events = 0;
  for (const BlockWork &Block : Work.Blocks)
    Events += std::min(Block.Runs.Items, MostPerItem * Work.items());
  for (const AccessWork &Access : Work.Accesses)
    Events += std::min(Work.Blocks[Access.Block].Runs.Items, MostPerItem * Work.items());
  return Events;
}

class Trial {
public:
  Trial(const LintedKernel &Subject, const ConfirmOptions &Options, const Device &On,
        const Instrumented &Code)
      : Subject(Subject), Options(Options), On(On), Code(Code),
        Runs{Code, Subject.Facts.Declared.Name, Subject.Build, On.Info},
        Base(stage(Code, Subject.Facts, Options)) {}

  /// Throws `Error` if the kernel cannot be run.
  void run() {
    RunSummary &Ran = *Subject.Summary.Ran;
    Ran.Arguments = Base.Shown;
    checkRunnable();
    const Trace Seen = trace(Base);
    Ran.TracedGroups = std::ssize(Seen.Plan.Groups);
    addMeasurements(Subject.Summary, Seen);
    for (Finding &Each : Subject.Findings)
      if (!Each.Confirmed)
        Each.Confirmed = judge(Each.Claimed, Seen);
    reportOverruns(Seen);
    if (!On.Info.IsGpu)
      return;
    try {
      judgeByTime();
    } catch (const Error &Failure) {
      Ran.Problem = fmt::format("it was not timed: {}", Failure.what());
    }
  }

private:
  void checkRunnable() const {
    requireFeatures(Code, On.Info);
    for (unsigned D = 0; D < 3; ++D)
      if (Base.Run.Global[D] % Base.Run.Local[D] != 0)
        throw Error("its groups do not divide the global size, which a trace needs");
  }

  /// The witnesses' groups, the first two, the last, and others spread evenly between.
  TracePlan plan() const {
    const Workload &Work = Subject.Facts.Work;
    const Extent Groups = Base.Run.groups();
    const double PerGroup = 2 * eventsIn(Work, FullQuota) / Work.Groups;
    const int64_t Wanted = std::min({Groups.count(), MostGroups,
                                     std::max<int64_t>(MostItems / Base.Run.Local.count(), 1),
                                     static_cast<int64_t>(LogCapacity / 2.0 / (PerGroup + 1))});
    std::set<Index> Chosen = {Index{}, Groups.at(Groups.count() - 1)};
    for (const Finding &Each : Subject.Findings)
      Chosen.insert(Each.Claimed.Groups.begin(), Each.Claimed.Groups.end());
    auto Step = static_cast<int64_t>(static_cast<double>(Groups.count()) / std::numbers::phi);
    while (std::gcd(Step, Groups.count()) != 1)
      ++Step;
    for (int64_t Next = 0; std::ssize(Chosen) < Wanted;)
      Chosen.insert(Groups.at(Next = (Next + Step) % Groups.count()));
    const bool Diverges = std::ranges::any_of(
        Subject.Facts.Barriers, [](const Barrier &Each) { return Each.Diverges.has_value(); });
    const int64_t Fuel = std::clamp<int64_t>(
        TotalFuel / (std::ssize(Chosen) * Base.Run.Local.count()), 4 * FullQuota, 1 << 20);
    // A simulator that looks for races needs 50 bytes for each one of the log, so it starts small.
    const double Records = std::clamp<double>(4 * PerGroup * static_cast<double>(Chosen.size()),
                                              LeastLog, LogCapacity);
    return {{Chosen.begin(), Chosen.end()},
            FullQuota,
            static_cast<uint64_t>(Fuel),
            !Diverges,
            static_cast<uint64_t>(Records)};
  }

  Trace trace(const Staging &Staged) const {
    constexpr uint64_t Cut = 8;
    for (TracePlan Plan = plan();;) {
      try {
        Trace Seen(runJob(On, tracedJob(Runs, Staged, Plan), Options.Seconds).Memory.back(), Code,
                   Staged, Plan, Subject.Target);
        if (!Seen.Overflowed)
          return Seen;
      } catch (const Error &) {
        // A barrier that the analysis took for safe may not be, so try once with nobody waiting.
        if (!Plan.Waits || interrupted() ||
            std::ranges::all_of(Subject.Facts.Barriers, &Barrier::ProvablyConverged))
          throw;
        Plan.Waits = false;
        continue;
      }
      if (std::exchange(Plan.Capacity, LogCapacity) == LogCapacity)
        Plan.Quota /= Cut;
      if (Plan.Quota == 0)
        throw Error("it does more than a trace can hold");
    }
  }

  /// A witness that was found with other stand-ins gets a run with those.
  Confirmation judge(const Claim &Said, const Trace &Seen) const {
    const Staging Own = stage(Code, Subject.Facts, Options, Said.Values);
    if (Own.Shown == Base.Shown)
      return judgeByTrace(Said, Seen);
    Confirmation Result = judgeByTrace(Said, trace(Own));
    Result.Evidence += ", in a run with " + listed(Said.Values);
    return Result;
  }

  /// Only sizes that the user gave, or that the source declares, can be overrun.
  void reportOverruns(const Trace &Seen) const {
    for (unsigned Number = 1; Number < Code.Probes.size(); ++Number) {
      const Probe &Access = Code.Probes[Number];
      const auto Stray = std::ranges::find_if(Seen.of(Number), [&](const Record &Each) {
        return !Access.Does.empty() && Each.Object < Base.Sizes.size() &&
               Base.Sizes[Each.Object].Given && Seen.strays(Each);
      });
      const auto Foreseen = [&](const kernlint::Stray &Each) {
        return Subject.Facts.Accesses[Each.Access].Where.Range == Access.Range;
      };
      if (Stray == Seen.of(Number).end() || std::ranges::any_of(Subject.Facts.Overruns, Foreseen) ||
          std::ranges::any_of(Subject.Findings, [&](const Finding &Each) {
            return Each.Claimed.Is == Claim::Kind::Overrun && Each.Range == Access.Range;
          }))
        continue;
      const bool Exact = !Subject.Facts.Assumed.any() &&
                         std::ranges::none_of(Subject.Facts.Accesses, [&](auto &Each) {
                           return Each.Gather && Each.Where.Range == Access.Range;
                         });
      const std::string &Name = Code.Objects[Stray->Object].Name;
      Subject.Findings.push_back(
          {.Rule = Access.Memory == Space::Local ? "local-out-of-bounds" : "global-out-of-bounds",
           .Level = Exact ? Severity::Error : Severity::Warning,
           .RestsOn = Exact ? Basis::Exact : Basis::Assumed,
           .Kernel = Runs.Kernel,
           .Target = Subject.Target.Name,
           .Message = fmt::format("this access reaches outside the {} of '{}'",
                                  counted(static_cast<double>(Base.Sizes[Stray->Object].Bytes) /
                                              Code.Parameters[Stray->Object].Bytes,
                                          "element"),
                                  Name),
           .Range = Access.Range,
           .Help = "guard the access, or enlarge the buffer",
           .Confirmed = judgeOverrun({.At = Access.Range}, Seen)});
    }
  }

  /// The plain kernel is let loose only on a launch that a guarded one has got through cleanly.
  std::vector<StepResult> time(const Staging &Staged) const {
    if (!plan().Waits)
      throw Error("only part of a group reaches a barrier");
    if (std::ranges::any_of(Subject.Facts.Loops, [](const LoopFacts &Each) {
          return Each.Why != LoopFacts::Endless::No;
        }))
      throw Error("it has a loop that never ends");
    if (reachesOutside(On, Runs, Staged, Options.Seconds))
      throw Error("it reaches outside its buffers; --buffer and --arg give the real sizes");
    Job Wanted = plainJob(Runs, Staged);
    Wanted.Source += fmt::format("kernel void {}(void) {{}}\n", EmptyKernel);
    Wanted.Steps.front().Repeats = TimedRepeats;
    Wanted.Steps.push_back({EmptyKernel, Staged.Run.Global, Staged.Run.Local, {}, TimedRepeats});
    return runJob(On, std::move(Wanted), Options.Seconds).Steps;
  }

  void judgeByTime() const {
    const std::vector<StepResult> Times = time(Base);
    const StepResult &Own = Times.front();
    Subject.Summary.Ran->Time = {Own.median(), Own.Seconds.front(), Own.Seconds.back(),
                                 Own.Seconds.size()};
    for (Finding &Each : Subject.Findings) {
      if (Each.Claimed.Is == Claim::Kind::LittleWork)
        Each.Confirmed = judgeAgainstEmpty(Each.Claimed, Own, Times.back());
      if (Each.Claimed.Is != Claim::Kind::FewGroups)
        continue;
      LaunchOptions Larger = Subject.Launch;
      Larger.Local = Base.Run.Local;
      Larger.Global = Base.Run.Global;
      Larger.Global->Size[Base.Run.Global.Dimensions - 1] *= Enlargement;
      Larger.Buffers.clear();
      const KernelFacts Facts = Subject.FactsWith(Larger);
      Each.Confirmed = judgeAgainstLarger(Own, time(stage(Code, Facts, {})).front(),
                                          eventsIn(Facts.Work) / eventsIn(Subject.Facts.Work));
    }
  }

  const LintedKernel &Subject;
  const ConfirmOptions &Options;
  const Device &On;
  const Instrumented &Code;
  const Runnable Runs;
  const Staging Base;
};

} // namespace

void confirm(const LintedKernel &Subject, const ConfirmOptions &Options) {
  std::vector<SourceRange> Constants;
  for (Finding &Each : Subject.Findings) {
    if (Each.Claimed.Is == Claim::Kind::None)
      Each.Confirmed = {Verdict::Inconclusive, ruleNamed(Each.Rule).whyUnconfirmed()};
    else if (Each.Claimed.Is == Claim::Kind::DoubleConstant)
      Constants.push_back(Each.Claimed.At);
  }
  if (!Options.All && std::ranges::all_of(Subject.Findings, [](const Finding &Each) {
        return Each.Confirmed.has_value();
      }))
    return;
  RunSummary &Ran = Subject.Summary.Ran.emplace();
  try {
    if (!Options.On || interrupted())
      throw Error("{}", Options.On ? "the run was interrupted" : Options.Absence);
    Ran.Device = Options.On->Info.Name;
    const Instrumented Code =
        instrument(Subject.File, Subject.Build, Subject.Facts.Declared.Name, Constants);
    Trial(Subject, Options, *Options.On, Code).run();
  } catch (const UsageError &) {
    throw;
  } catch (const Error &Failure) {
    Ran.Problem = Failure.what();
    for (Finding &Each : Subject.Findings)
      if (!Each.Confirmed)
        Each.Confirmed = {Verdict::Inconclusive, Failure.what()};
  }
}

} // namespace kernlint
