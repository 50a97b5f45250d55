#include "kernlint/Confirm/Confirm.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Review/Collect.h"
#include "kernlint/System/Interrupt.h"
#include "kernlint/Trace/Timing.h"
#include "kernlint/Trace/Verdicts.h"

#include <algorithm>

namespace kernlint {
namespace {

constexpr const char *EmptyKernel = "__kl_empty";

class Trial {
public:
  Trial(Engine &Analyser, JudgedKernel &Subject, const DeviceOptions &Options,
        const AnalysedKernel &Analysed, const Instrumented &Code)
      : Analyser(Analyser), Subject(Subject), Options(Options), On(*Options.On),
        Facts(Analysed.Facts), Exchanges(Analysed.exchanges()), Target(Analysed.target()),
        Code(Code), Runs{Code, Facts.Declared.Name, Analysed.Source->options(), On.Info},
        Base(stage(Code, Facts, Options)),
        HasRealData(std::ranges::any_of(Facts.Buffers, &Buffer::Steers) &&
                    std::ranges::all_of(Facts.Buffers, [](const Buffer &Each) {
                      return !Each.Steers || Each.Contents;
                    })) {}

  /// Throws `Error` if the kernel cannot be run.
  void run() {
    RunSummary &Ran = *Subject.Summary->Ran;
    Ran.Arguments = Base.Shown;
    const Trace Seen = trace(Base);
    Ran.TracedGroups = std::ssize(Seen.Plan.Groups);
    addMeasurements(*Subject.Summary, Seen);
    for (Finding &Each : Subject.Findings)
      if (!Each.Confirmed)
        Each.Confirmed = judge(Each.Claimed, Seen);
    if (Facts.Run.OffsetKnown)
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
  Trace trace(const Staging &Staged) const {
    std::vector<Claim> Claims;
    std::ranges::transform(Subject.Findings, std::back_inserter(Claims), &Finding::Claimed);
    return runTraced(Runs, Staged, Facts, Target, Claims, Options, Exchanges);
  }

  /// A witness that was found with other stand-ins gets a run with those.
  Confirmation judge(const Claim &Said, const Trace &Seen) const {
    const Staging Own = stage(Code, Facts, Options, Said.Values);
    if (Own.Shown == Base.Shown)
      return judgeByTrace(Said, Seen);
    Confirmation Result = judgeByTrace(Said, trace(Own));
    Result.Evidence += ", in a run with " + listed(toStrings(Said.Values));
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
        return Facts.Accesses[Each.Access].Where.Range == Access.Range;
      };
      if (Stray == Seen.of(Number).end() || std::ranges::any_of(Facts.Overruns, Foreseen) ||
          std::ranges::any_of(Subject.Findings, [&](const Finding &Each) {
            return Each.Claimed.Is == Claim::Kind::Overrun && Each.Range == Access.Range;
          }))
        continue;
      const auto AnyHere = [&](auto Holds) {
        return std::ranges::any_of(Facts.Accesses, [&](const kernlint::Access &Each) {
          return Each.Where.Range == Access.Range && Holds(Each);
        });
      };
      const bool OnData = AnyHere(
          [](auto &Each) { return Each.RestsOn == Basis::DataDependent || Each.Assumed.Contents; });
      // What seeded data leads to says little about the real data.
      const bool Seeded = OnData && !HasRealData;
      const bool Exact = !Facts.Assumed.any() && !Seeded;
      const std::string &Name = Code.Objects[Stray->Object].Name;
      Subject.Findings.push_back(
          {.Rule = Access.Memory == Space::Local ? "local-out-of-bounds" : "global-out-of-bounds",
           .Level = Exact    ? Severity::Error
                    : Seeded ? Severity::Note
                             : Severity::Warning,
           .RestsOn = Exact ? Basis::Exact : Basis::Assumed,
           .Kernel = Runs.Kernel,
           .Target = Target.Name,
           .Message = fmt::format("this access reaches outside the {} of '{}'",
                                  counted(static_cast<double>(Base.Sizes[Stray->Object].Bytes) /
                                              Code.Parameters[Stray->Object].Bytes,
                                          "element"),
                                  Name),
           .Range = Access.Range,
           .Help = Seeded ? "that was with seeded data; --buffer NAME=@FILE loads the real data"
                          : "guard the access, or enlarge the buffer",
           .Confirmed = judgeOverrun({.At = Access.Range}, Seen)});
    }
  }

  /// The plain kernel is let loose only on a launch that a guarded one has got through cleanly.
  std::vector<StepResult> time(const Staging &Staged) const {
    requireFeatures(Code, On.Info);
    if (!Facts.Divergences.empty())
      throw Error("only part of a group reaches a barrier");
    if (!Facts.EndlessLoops.empty())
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
    Subject.Summary->Ran->Time = timingOf(Own);
    for (Finding &Each : Subject.Findings) {
      if (Each.Claimed.Is == Claim::Kind::LittleWork)
        Each.Confirmed = judgeAgainstEmpty(Each.Claimed, Own, Times.back());
      if (Each.Claimed.Is == Claim::Kind::FewGroups)
        Each.Confirmed = judgeRoom(Own);
    }
  }

  /// More groups show whether the device had room, unless they leave at a guard. Then fewer may.
  Confirmation judgeRoom(const StepResult &Own) const {
    const Extent Groups = Base.Run.groups();
    LaunchOptions Larger = Subject.Asked.Launch;
    Larger.Local = Base.Run.Local;
    Larger.Global = Base.Run.Global;
    Larger.Global->Size[Groups.Dimensions - 1] *= Enlargement;
    std::erase_if(Larger.Buffers, [](const auto &Entry) { return Entry.second > 0; });
    Larger.Contents.clear();
    const KernelFacts Then = Analyser.analyse(Subject.Asked.with(Larger)).Facts;
    if (!HasRealData && 2 * busyGroups(Then.Work) >= Enlargement * busyGroups(Facts.Work))
      return judgeAgainstLarger(Own, time(stage(Code, Then, Options)).front(),
                                eventsIn(Then.Work) / eventsIn(Facts.Work));
    const auto Longest = std::ranges::max_element(Groups.Size) - Groups.Size.begin();
    if (Groups[Longest] < Enlargement)
      return {Verdict::Inconclusive,
              "more groups would find no work, and there are too few to time fewer"};
    Staging Smaller = Base;
    Smaller.Run.Global.Size[Longest] = Groups[Longest] / Enlargement * Base.Run.Local[Longest];
    return judgeAgainstSmaller(Own, time(Smaller).front());
  }

  Engine &Analyser;
  JudgedKernel &Subject;
  const DeviceOptions &Options;
  const Device &On;
  const KernelFacts &Facts;
  const SubGroupExchanges Exchanges;
  const Profile &Target;
  const Instrumented &Code;
  const Runnable Runs;
  const Staging Base;
  /// For every buffer that steers.
  const bool HasRealData;
};

} // namespace

void confirm(Engine &Analyser, JudgedKernel &Subject, const DeviceOptions &Options, bool All) {
  std::vector<SourceRange> Numbers;
  for (Finding &Each : Subject.Findings) {
    if (Each.Claimed.Is == Claim::Kind::None)
      Each.Confirmed = {Verdict::Inconclusive, ruleNamed(Each.Rule).Does.WhyUnconfirmed};
    else if (Each.Claimed.Is == Claim::Kind::DoubleConstant ||
             Each.Claimed.Is == Claim::Kind::Negative)
      Numbers.push_back(Each.Claimed.At);
  }
  if (!All && std::ranges::all_of(Subject.Findings,
                                  [](const Finding &Each) { return Each.Confirmed.has_value(); }))
    return;
  RunSummary &Ran = Subject.Summary->Ran.emplace();
  try {
    if (!Options.On || interrupted())
      throw Error("{}", Options.On ? "the run was interrupted" : Options.Absence);
    Ran.Device = Options.On->Info.Name;
    const AnalysedKernel Analysed = Analyser.analyse(Subject.Asked);
    const Instrumented Code = instrument(Subject.Asked.Of->File, Analysed.Source->options(),
                                         Subject.Asked.Kernel, Numbers);
    Trial(Analyser, Subject, Options, Analysed, Code).run();
    for (Finding &Each : Subject.Findings)
      Each.Confirmed->Assumed = Each.Confirmed->Is != Verdict::Inconclusive &&
                                (Each.Assumed.any() || Each.RestsOn == Basis::Assumed ||
                                 !Analysed.Source->guesses().empty());
  } catch (const Error &Failure) {
    Ran.Problem = Failure.what();
    for (Finding &Each : Subject.Findings)
      if (!Each.Confirmed)
        Each.Confirmed = {Verdict::Inconclusive, Failure.what()};
  }
}

RunResult confirm(const RunOptions &Run, const LintOptions &Options, const DeviceOptions &Runs,
                  bool All) {
  const Agenda Planned = planRun(Run, Options);
  return collect(Planned, Options, runTasks(Planned, Run, [&](const Task &Each) {
                   Engine Analyser;
                   const LintOptions Own = Each.Options();
                   FileReview Review(Analyser, Each.Read(), Own, Each.Named);
                   while (std::vector<JudgedKernel> *Kernels = Review.next())
                     for (JudgedKernel &Kernel : *Kernels)
                       confirm(Analyser, Kernel, Runs, All);
                   return pack(std::move(Review).finish());
                 }));
}

} // namespace kernlint
