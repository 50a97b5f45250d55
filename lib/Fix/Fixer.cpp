#include "kernlint/Fix/Fixer.h"

#include "kernlint/Analysis/KernelAnalysis.h"
#include "kernlint/Confirm/Compare.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Serialize.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Target/Estimate.h"

#include <cereal/types/tuple.hpp>

#include <algorithm>
#include <unistd.h>

namespace kernlint {

KERNLINT_MEMBERS(TriedFix, Where, Rule, Title, Caution, Kept, Outcome)

namespace {

/// Sampling moves an estimate by about this much.
constexpr double Noise = 1.02;
constexpr size_t MostFixes = 200;
constexpr int MostBarriers = 8;

/// How a kernel was linted.
struct Occasion {
  SourceFile File;
  BuildOptions Build;
  LaunchOptions Launch;
  Profile Target;
  std::string Kernel;
  std::vector<Finding> Findings;
};

/// One kernel, compiled afresh, so that it can be analysed under other launches.
class Analysed {
public:
  explicit Analysed(const Occasion &Seen)
      : Compiled(Seen.File, Seen.Build),
        Analysis(*std::ranges::find(Compiled.kernels(), Seen.Kernel,
                                    [](const Kernel &Each) { return Each.Declared.Name; }),
                 Compiled.sources(), Seen.Target),
        Side{Seen.File, Seen.Build, Seen.Target, Seen.Launch,
             [this](const LaunchOptions &Launch) { return Analysis.facts(Launch); }} {}

  const Program Compiled;
  const KernelAnalysis Analysis;
  const Contender Side;
};

bool isSame(const Finding &A, const Finding &B) {
  return A.Rule == B.Rule && A.Kernel == B.Kernel && A.anchor() == B.anchor();
}

/// A text, and what linting it gives.
struct Draft {
  Draft(SourceFile Text, LintOptions Given, bool Named)
      : File(std::move(Text)), Options(std::move(Given)) {
    LintOptions Own = Options;
    Own.OfferFixes = Own.Summarize = true;
    Own.Inspect = [&](const LintedKernel &Each) {
      Occasions.push_back({Each.File, Each.Build, Each.Launch, Each.Target,
                           Each.Facts.Declared.Name, Each.Findings});
    };
    Result = lintFile(File, Own, Named);
  }

  ptrdiff_t count(const std::function<bool(const Finding &)> &Test) const {
    return std::ranges::count_if(Result.Findings, Test);
  }

  SourceFile File;
  LintOptions Options;
  FileResult Result;
  std::vector<Occasion> Occasions;
};

Draft edited(const Draft &From, const Finding &Found) {
  SourceFile File = From.File;
  for (auto Each = Found.Remedy->Edits.rbegin(); Each != Found.Remedy->Edits.rend(); ++Each)
    File.Text.replace(Each->Offset, Each->Length, Each->Text);
  LintOptions Options = From.Options;
  Options.Relaunched.emplace(Found.Kernel, Found.Remedy->Relaunch);
  return {std::move(File), std::move(Options), true};
}

void checkFindings(const Draft &Old, const Draft &New, const Finding &Found) {
  for (const Finding &Each : New.Result.Findings) {
    const auto Alike = [&](const Finding &Other) {
      return Other.Rule == Each.Rule && Other.Kernel == Each.Kernel && Other.Level >= Each.Level;
    };
    if (Each.Rule == "compile-error" && New.count(Alike) > Old.count(Alike))
      throw Error("it does not compile: {}", Each.Message);
    if (Each.Level != Severity::Note && !Each.Gain && New.count(Alike) > Old.count(Alike))
      throw Error("it brings a new {}: {}", toString(Each.Level), Each.Message);
  }
  if (New.Occasions.size() != Old.Occasions.size() || New.Result.Guesses != Old.Result.Guesses)
    throw Error("it does not compile");
  const auto Same = [&](const Finding &Each) {
    return isSame(Each, Found) && Each.Level >= Found.Level && Each.Plan.Is == Found.Plan.Is;
  };
  if (New.count(Same) >= Old.count(Same))
    throw Error("it leaves its finding");
}

/// Both are estimated with the old one's guesses, so that they do the same work.
void checkEstimate(const Analysed &Old, const Analysed &New, const LaunchChange &Change) {
  const KernelFacts Guessed = Old.Analysis.facts(Old.Side.Launch);
  LaunchOptions Launch = Old.Side.Launch;
  Launch.Global = Guessed.Run.Global;
  Launch.Local = Guessed.Run.Local;
  Launch.Arguments.insert(Guessed.Arguments.begin(), Guessed.Arguments.end());
  const double Before = estimate(Old.Analysis.facts(Launch).Work, Old.Side.Target).Seconds;
  Change.applyTo(Launch);
  if (const double After = estimate(New.Analysis.facts(Launch).Work, Old.Side.Target).Seconds;
      After > Noise * Before)
    throw Error("it raises the estimate on {} from {} to {}", Old.Side.Target.Name,
                duration(Before), duration(After));
}

std::string verify(const Analysed &Old, const Analysed &New, const Finding &Found,
                   const ConfirmOptions &Runs) {
  const KernelFacts Facts = Old.Analysis.facts(Old.Side.Launch);
  try {
    std::set<std::string> Raced;
    for (const Hazard &Race : Facts.Hazards)
      if (Race.Why == (Found.Claimed.Is == Claim::Kind::Unfenced ? Hazard::Cause::WrongFence
                                                                 : Hazard::Cause::NoBarrier) &&
          !Found.Gain)
        Raced.insert(Facts.bufferOf(Race.Second).Name);
    if (!Raced.empty())
      return "verified: " + showOrdered(New.Side, {Raced.begin(), Raced.end()}, Runs);
    return "verified: " + compareResults(Old.Side, New.Side, Found.Remedy->Relaunch, Runs);
  } catch (const Error &Failure) {
    throw Error("it could not be verified: {}", Failure.what());
  }
}

class Fixer {
public:
  Fixer(const SourceFile &File, const LintOptions &Options, const FixOptions &Wanted,
        const ConfirmOptions &Runs, bool Named)
      : Wanted(Wanted), Runs(Runs), Now(File, Options, Named), Result{File.Text} {}

  void fixEverything(unsigned SecondsEach) {
    std::vector<Finding> Dropped;
    while (Result.Tried.size() < MostFixes) {
      const auto Next = std::ranges::find_if(Now.Result.Findings, [&](const Finding &Each) {
        return Each.Remedy && (Each.Remedy->Safe || Wanted.Unsafe) &&
               (Each.Level != Severity::Note || Now.Options.Rules.names(Each.Rule)) &&
               std::ranges::none_of(Dropped,
                                    [&](const Finding &Other) { return isSame(Each, Other); });
      });
      if (Next == Now.Result.Findings.end())
        break;
      // Each fix is a lint of the file, and gets the time limit to itself.
      alarm(SecondsEach);
      Dropped.push_back(*Next);
      if (attempt(Dropped.back()))
        Dropped.pop_back();
    }
  }

  bool attempt(const Finding &Found) {
    TriedFix &Tried = Result.Tried.emplace_back(
        TriedFix{fmt::format("{}:{}:{}", Found.Range.File, Found.Range.Line, Found.Range.Column),
                 Found.Rule, Found.Remedy->Title, Found.Remedy->Caution});
    try {
      Draft Next = edited(Now, Found);
      // One array may need a barrier on each side of an access, and no trace is clean with only
      // one.
      for (int Round = 0; Round < MostBarriers && !Found.Gain; ++Round) {
        const auto More = std::ranges::find_if(Next.Result.Findings, [&](const Finding &Each) {
          return Each.Remedy && Each.Rule == Found.Rule && Each.Kernel == Found.Kernel &&
                 Each.Plan.Is == Found.Plan.Is;
        });
        if (More == Next.Result.Findings.end())
          break;
        Next = edited(Next, *More);
      }
      checkFindings(Now, Next, Found);
      for (size_t I = 0; I < Now.Occasions.size(); ++I) {
        if (Now.Occasions[I].Kernel != Found.Kernel)
          continue;
        const Analysed Old(Now.Occasions[I]);
        const Analysed New(Next.Occasions[I]);
        // A cure for a defect is worth whatever it costs.
        if (Found.Gain)
          checkEstimate(Old, New, Found.Remedy->Relaunch);
        if (Wanted.Verify && Tried.Outcome.empty() &&
            std::ranges::any_of(Now.Occasions[I].Findings,
                                [&](const Finding &Each) { return isSame(Each, Found); }))
          Tried.Outcome = verify(Old, New, Found, Runs);
      }
      Now = std::move(Next);
      Tried.Kept = true;
    } catch (const Error &Failure) {
      Tried.Outcome = Failure.what();
    }
    return Tried.Kept;
  }

  FixedFile finish() && {
    Result.After = std::move(Now.File.Text);
    Result.Left = std::move(Now.Result);
    return std::move(Result);
  }

private:
  const FixOptions &Wanted;
  const ConfirmOptions &Runs;
  Draft Now;
  FixedFile Result;
};

using Parcel = std::tuple<std::string, std::string, std::vector<TriedFix>, std::string>;

} // namespace

FixedFile tryFix(const SourceFile &File, const LintOptions &Options, const Finding &Found,
                 const FixOptions &Wanted, const ConfirmOptions &Runs) {
  Fixer Once(File, Options, Wanted, Runs, true);
  Once.attempt(Found);
  return std::move(Once).finish();
}

std::vector<FixedFile> fixAll(const Agenda &Planned, const RunOptions &Run,
                              const FixOptions &Wanted, const ConfirmOptions &Runs) {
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
