// Fixes are tried in rounds, with one for each kernel, so that a file is linted once for a round
// and not once for each fix. A round is kept only if all of it holds up; otherwise it is tried
// again without the fixes that failed, or in halves if no one kernel is to blame.
#include "kernlint/Fix/Fixer.h"

#include "Compare.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Serialize.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Review/FileReview.h"

#include <cereal/types/tuple.hpp>

#include <algorithm>

namespace kernlint {

KERNLINT_MEMBERS(TriedFix, Where, Rule, Title, Caution, Kept, Outcome)

namespace {

/// Sampling moves an estimate by about this much.
constexpr double Noise = 1.02;
constexpr size_t MostFixesOfKernel = 200;
constexpr int MostBarriers = 8;

bool isSame(const Finding &A, const Finding &B) {
  return A.Rule == B.Rule && A.Kernel == B.Kernel && A.anchor() == B.anchor();
}

/// A text, and what linting it gives.
struct Draft {
  Draft(Engine &Analyser, SourceFile Text, LintOptions Given, bool Named)
      : File(std::move(Text)), Options(std::move(Given)) {
    Options.OfferFixes = true;
    Options.Advise &= Options.Rules.selects(RuleGroup::Performance);
    FileReview Review(Analyser, File, Options, Named);
    while (const std::vector<JudgedKernel> *Kernels = Review.next()) {
      Occasions.insert(Occasions.end(), Kernels->begin(), Kernels->end());
      if (!Kernels->empty())
        Latest = Analyser.compile(Kernels->front().Asked.Of);
    }
    Result = std::move(Review).finish();
    Findings = Result.Findings.size();
    for (const KernelSummary &Kernel : Result.Kernels)
      addSteps(Kernel);
    for (const Finding &Each : Result.Findings)
      ByKernel.emplace(Each.Kernel, ByKernel.size());
  }

  /// While fixes are tried, a step that has one passes for a warning.
  void addSteps(const KernelSummary &Kernel) {
    for (const NextStep &Step : Kernel.Steps.value_or(std::vector<NextStep>())) {
      if (Step.Plan.Is == FixPlan::Kind::None)
        continue;
      const Finding &Added = Result.Findings.emplace_back(Finding{.Rule = Step.Id,
                                                                  .Level = Severity::Warning,
                                                                  .Kernel = Kernel.Name,
                                                                  .Range = Step.Places.front(),
                                                                  .Text = Step.Title,
                                                                  .Gain = Step.Gain,
                                                                  .Plan = Step.Plan,
                                                                  .Remedy = Step.Remedy});
      for (JudgedKernel &Each : Occasions)
        if (Each.Asked.Kernel == Kernel.Name && Each.Case == Kernel.Case &&
            Each.Asked.Of->Target.Name == Kernel.Target)
          Each.Findings.push_back(Added);
    }
  }

  ptrdiff_t count(const std::string &Kernel,
                  const std::function<bool(const Finding &)> &Test) const {
    const auto [First, End] = ByKernel.equal_range(Kernel);
    return std::count_if(First, End,
                         [&](auto &Each) { return Test(Result.Findings[Each.second]); });
  }

  SourceFile File;
  LintOptions Options;
  FileResult Result;
  /// How many of the result's are findings, before the steps.
  size_t Findings = 0;
  /// Indices of the findings.
  std::multimap<std::string, size_t> ByKernel;
  std::vector<JudgedKernel> Occasions;
  /// Most files have one build, which the engine then has at hand.
  std::shared_ptr<const Program> Latest;
};

using Round = std::vector<Finding>;

/// The first wanted finding of each kernel, unless its edits meet those of an earlier one.
Round pick(const Draft &From, size_t Most, const std::function<bool(const Finding &)> &IsWanted) {
  Round Picked;
  std::set<std::string> Kernels;
  std::map<size_t, size_t> StartsByEnd;
  for (const Finding &Each : From.Result.Findings) {
    if (Picked.size() == Most || !Each.Remedy || Kernels.contains(Each.Kernel) || !IsWanted(Each))
      continue;
    Kernels.insert(Each.Kernel);
    const std::vector<Edit> &Edits = Each.Remedy->Edits;
    if (std::ranges::any_of(Edits, [&](const Edit &New) {
          const auto Next = StartsByEnd.lower_bound(New.Offset);
          return Next != StartsByEnd.end() && Next->second <= New.Offset + New.Length;
        }))
      continue;
    for (const Edit &New : Edits)
      StartsByEnd[New.Offset + New.Length] = New.Offset;
    Picked.push_back(Each);
  }
  return Picked;
}

Draft edited(Engine &Analyser, const Draft &From, const Round &Fixes) {
  LintOptions Options = From.Options;
  std::map<size_t, const Edit *> Edits;
  for (const Finding &Found : Fixes) {
    Options.Relaunched.emplace(Found.Kernel, Found.Remedy->Relaunch);
    for (const Edit &Each : Found.Remedy->Edits)
      Edits[Each.Offset] = &Each;
  }
  SourceFile File = From.File;
  File.Text.clear();
  size_t Done = 0;
  for (const auto &[Offset, Each] : Edits) {
    File.Text.append(From.File.Text, Done, Offset - Done).append(Each->Text);
    Done = Offset + Each->Length;
  }
  File.Text.append(From.File.Text, Done);
  return {Analyser, std::move(File), std::move(Options), true};
}

/// By kernel, why the new text is worse. What is about no kernel has an empty name.
std::map<std::string, std::string> newFaults(const Draft &Old, const Draft &New) {
  std::map<std::string, std::string> Faults;
  for (const Finding &Each : New.Result.Findings) {
    const auto Alike = [&](const Finding &Other) {
      return Other.Rule == Each.Rule && Other.Level >= Each.Level;
    };
    if (Each.Level != Severity::Note && !Each.Gain &&
        New.count(Each.Kernel, Alike) > Old.count(Each.Kernel, Alike))
      Faults.try_emplace(Each.Kernel, Each.Rule == "compile-error"
                                          ? "it does not compile: " + Each.Message
                                          : fmt::format("it brings a new {}: {}",
                                                        toString(Each.Level), Each.Message));
  }
  if (New.Occasions.size() != Old.Occasions.size() || New.Result.Guesses != Old.Result.Guesses)
    Faults.try_emplace("", "it does not compile");
  return Faults;
}

void checkCure(const Draft &Old, const Draft &New, const Finding &Found) {
  const auto Same = [&](const Finding &Each) {
    return isSame(Each, Found) && Each.Level >= Found.Level && Each.Plan.Is == Found.Plan.Is;
  };
  if (New.count(Found.Kernel, Same) >= Old.count(Found.Kernel, Same))
    throw Error("it leaves its finding");
}

/// Both are estimated with the old one's guesses, so that they do the same work.
void checkEstimate(Engine &Analyser, const AnalysedKernel &Old, const Request &New,
                   const LaunchChange &Change) {
  LaunchOptions Launch = Old.Asked.Launch;
  Launch.Global = Old.Facts.Run.Global;
  Launch.Local = Old.Facts.Run.Local;
  for (const auto &[Name, Value] : Old.Facts.Arguments)
    Launch.Arguments.try_emplace(Name, toString(Value));
  const double Before = Analyser.analyse(Old.Asked.with(Launch)).compiled().Time.Seconds;
  Change.applyTo(Launch);
  if (const double After = Analyser.analyse(New.with(Launch)).compiled().Time.Seconds;
      After > Noise * Before)
    throw Error("it raises the estimate on {} from {} to {}", Old.target().Name, duration(Before),
                duration(After));
}

std::string verify(Engine &Analyser, const AnalysedKernel &Old, const AnalysedKernel &New,
                   const Finding &Found, const DeviceOptions &Runs) {
  const KernelFacts &Facts = Old.Facts;
  try {
    using enum FixPlan::Kind;
    if (std::ranges::count(std::array{TypeLiteral, CompareMask, SignValue}, Found.Plan.Is))
      throw Error("it is meant to change the results");
    std::set<std::string> Raced;
    for (const Hazard &Race : Facts.Hazards)
      if (Race.Why == (Found.Claimed.Is == Claim::Kind::Unfenced ? Hazard::Cause::WrongFence
                                                                 : Hazard::Cause::NoBarrier) &&
          !Found.Gain)
        Raced.insert(Facts.bufferOf(Race.Second).Name);
    if (!Raced.empty())
      return "verified: " + showOrdered(New, {Raced.begin(), Raced.end()}, Runs);
    return "verified: " + compareResults(Analyser, Old, New, Found.Remedy->Relaunch, Runs);
  } catch (const Error &Failure) {
    throw Error("it could not be verified: {}", Failure.what());
  }
}

class Fixer {
public:
  Fixer(const SourceFile &File, const LintOptions &Options, const FixOptions &Wanted,
        const DeviceOptions &Runs, bool Named)
      : Wanted(Wanted), Runs(Runs), Now(Analyser, File, Options, Named), Result{File.Text} {}

  void fixEverything(unsigned SecondsEach) {
    Seconds = SecondsEach;
    for (size_t Most = SIZE_MAX;;) {
      const Round Next = pick(Now, Most, [&](const Finding &Each) { return isWanted(Each); });
      if (Next.empty())
        return;
      Most = attempt(Next) ? 2 * std::min(Most, Now.Occasions.size()) : Next.size() / 2;
    }
  }

  /// Returns false if they fail together, and it takes fewer to tell which is at fault.
  bool attempt(const Round &Fixes) {
    std::vector<TriedFix> Tried;
    for (const Finding &Found : Fixes)
      Tried.push_back(
          {fmt::format("{}:{}:{}", Found.Range.File, Found.Range.Line, Found.Range.Column),
           Found.Rule, Found.Remedy->Title, Found.Remedy->Caution, /*Kept=*/true});
    const auto Drop = [&](size_t I, const std::string &Why) {
      Tried[I].Kept = false;
      Tried[I].Outcome = Why;
      Dropped.emplace(Fixes[I].Kernel, Fixes[I]);
      Result.Tried.push_back(Tried[I]);
    };
    try {
      Draft Next = applied(Fixes);
      const std::map<std::string, std::string> Faults = newFaults(Now, Next);
      for (const auto &[Kernel, Why] : Faults)
        if (!std::ranges::count(Fixes, Kernel, &Finding::Kernel))
          throw Error("{}", Why);
      // Runs are dear, so they wait until the whole round has passed the other checks.
      for (const bool Running : {false, true}) {
        for (size_t I = 0; I < Fixes.size() && (!Running || Wanted.Verify); ++I) {
          try {
            if (Faults.contains(Fixes[I].Kernel))
              throw Error("{}", Faults.at(Fixes[I].Kernel));
            Tried[I].Outcome = check(Fixes[I], Next, Running);
          } catch (const Error &Failure) {
            Drop(I, Failure.what());
          }
        }
        if (!std::ranges::all_of(Tried, &TriedFix::Kept))
          return true;
      }
      Now = std::move(Next);
      Result.Tried.insert(Result.Tried.end(), Tried.begin(), Tried.end());
    } catch (const Error &Failure) {
      if (Fixes.size() > 1)
        return false;
      Drop(0, Failure.what());
    }
    return true;
  }

  FixedFile finish() && {
    Result.After = std::move(Now.File.Text);
    Now.Result.Findings.resize(Now.Findings);
    Result.Left = std::move(Now.Result);
    return std::move(Result);
  }

private:
  bool isWanted(const Finding &Found) const {
    const auto [First, End] = Dropped.equal_range(Found.Kernel);
    return (Found.Remedy->Safe || Wanted.Unsafe) &&
           (Found.Level != Severity::Note || Now.Options.Rules.names(Found.Rule)) &&
           Now.Options.Relaunched.count(Found.Kernel) < MostFixesOfKernel &&
           std::none_of(First, End, [&](auto &Each) { return isSame(Found, Each.second); });
  }

  /// Each lint and each check gets the time limit to itself.
  void windClock() const {
    if (Seconds)
      restartClock(Seconds);
  }

  Draft applied(const Round &Fixes) {
    windClock();
    Draft Next = edited(Analyser, Now, Fixes);
    // One array may need a barrier on each side of an access, and no trace is clean with only one.
    for (int Count = 0; Count < MostBarriers; ++Count) {
      const Round More = pick(Next, SIZE_MAX, [&](const Finding &Each) {
        return std::ranges::any_of(Fixes, [&](const Finding &Found) {
          return !Found.Gain && Each.Plan.Is == Found.Plan.Is && Each.Rule == Found.Rule &&
                 Each.Kernel == Found.Kernel;
        });
      });
      if (More.empty())
        break;
      windClock();
      Next = edited(Analyser, Next, More);
    }
    return Next;
  }

  /// Returns what a run showed. Throws `Error` if the fix does not hold up.
  std::string check(const Finding &Found, const Draft &Next, bool Running) {
    windClock();
    checkCure(Now, Next, Found);
    for (size_t I = 0; I < Now.Occasions.size(); ++I) {
      const JudgedKernel &Old = Now.Occasions[I];
      const Request &New = Next.Occasions[I].Asked;
      if (Old.Asked.Kernel != Found.Kernel)
        continue;
      // A cure for a defect is worth whatever it costs.
      if (!Running && Found.Gain)
        checkEstimate(Analyser, Analyser.analyse(Old.Asked), New, Found.Remedy->Relaunch);
      if (Running && std::ranges::any_of(Old.Findings,
                                         [&](const Finding &Each) { return isSame(Each, Found); }))
        return verify(Analyser, Analyser.analyse(Old.Asked), Analyser.analyse(New), Found, Runs);
    }
    return "";
  }

  const FixOptions &Wanted;
  const DeviceOptions &Runs;
  Engine Analyser;
  Draft Now;
  FixedFile Result;
  std::multimap<std::string, Finding> Dropped;
  unsigned Seconds = 0;
};

using Parcel = std::tuple<std::string, std::string, std::vector<TriedFix>, std::string>;

} // namespace

FixedFile tryFix(const SourceFile &File, const LintOptions &Options, const Finding &Found,
                 const FixOptions &Wanted, const DeviceOptions &Runs) {
  Fixer Once(File, Options, Wanted, Runs, true);
  Once.attempt({Found});
  return std::move(Once).finish();
}

std::vector<FixedFile> fixAll(const Agenda &Planned, const RunOptions &Run,
                              const FixOptions &Wanted, const DeviceOptions &Runs) {
  const std::vector<TaskOutcome> Outcomes = runTasks(Planned, Run, [&](const Task &Each) {
    Fixer All(Each.Read(), Each.Options(), Wanted, Runs, Each.Named);
    All.fixEverything(Run.Limits.Seconds);
    const FixedFile Done = std::move(All).finish();
    return toBytes(Parcel(Done.Before, Done.After, Done.Tried, pack(Done.Left)));
  });
  std::vector<FixedFile> Files;
  for (size_t I = 0; I < Outcomes.size(); ++I) {
    const auto [Before, After, Tried, Left] =
        Outcomes[I].Failure.empty() ? fromBytes<Parcel>(Outcomes[I].Output) : Parcel();
    Files.push_back(
        {Before, After, Tried, unpack({Left, Outcomes[I].Failure}, Planned.Tasks[I].Path)});
  }
  return Files;
}

} // namespace kernlint
