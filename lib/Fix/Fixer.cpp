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
constexpr size_t MostFixes = 200;
constexpr int MostBarriers = 8;

bool isSame(const Finding &A, const Finding &B) {
  return A.Rule == B.Rule && A.Kernel == B.Kernel && A.anchor() == B.anchor();
}

/// A text, and what linting it gives.
struct Draft {
  Draft(Engine &Analyser, SourceFile Text, LintOptions Given, bool Named)
      : File(std::move(Text)), Options(std::move(Given)) {
    Options.OfferFixes = true;
    FileReview Review(Analyser, File, Options, Named);
    while (const std::vector<JudgedKernel> *Kernels = Review.next()) {
      Occasions.insert(Occasions.end(), Kernels->begin(), Kernels->end());
      if (!Kernels->empty())
        Latest = Analyser.compile(Kernels->front().Asked.Of);
    }
    Result = std::move(Review).finish();
  }

  ptrdiff_t count(const std::function<bool(const Finding &)> &Test) const {
    return std::ranges::count_if(Result.Findings, Test);
  }

  SourceFile File;
  LintOptions Options;
  FileResult Result;
  std::vector<JudgedKernel> Occasions;
  /// Most files have one build, which the engine then has at hand.
  std::shared_ptr<const Program> Latest;
};

Draft edited(Engine &Analyser, const Draft &From, const Finding &Found) {
  SourceFile File = From.File;
  for (auto Each = Found.Remedy->Edits.rbegin(); Each != Found.Remedy->Edits.rend(); ++Each)
    File.Text.replace(Each->Offset, Each->Length, Each->Text);
  LintOptions Options = From.Options;
  Options.Relaunched.emplace(Found.Kernel, Found.Remedy->Relaunch);
  return {Analyser, std::move(File), std::move(Options), true};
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
void checkEstimate(Engine &Analyser, const AnalysedKernel &Old, const Request &New,
                   const LaunchChange &Change) {
  LaunchOptions Launch = Old.Asked.Launch;
  Launch.Global = Old.Facts.Run.Global;
  Launch.Local = Old.Facts.Run.Local;
  for (const auto &[Name, Value] : Old.Facts.Arguments)
    Launch.Arguments.try_emplace(Name, toString(Value));
  const double Before = Analyser.analyse(Old.Asked.with(Launch)).Time.Seconds;
  Change.applyTo(Launch);
  if (const double After = Analyser.analyse(New.with(Launch)).Time.Seconds; After > Noise * Before)
    throw Error("it raises the estimate on {} from {} to {}", Old.target().Name, duration(Before),
                duration(After));
}

std::string verify(Engine &Analyser, const AnalysedKernel &Old, const AnalysedKernel &New,
                   const Finding &Found, const DeviceOptions &Runs) {
  const KernelFacts &Facts = Old.Facts;
  try {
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
      restartClock(SecondsEach);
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
      Draft Next = edited(Analyser, Now, Found);
      // One array may need a barrier on each side of an access, and no trace is clean with only
      // one.
      for (int Round = 0; Round < MostBarriers && !Found.Gain; ++Round) {
        const auto More = std::ranges::find_if(Next.Result.Findings, [&](const Finding &Each) {
          return Each.Remedy && Each.Rule == Found.Rule && Each.Kernel == Found.Kernel &&
                 Each.Plan.Is == Found.Plan.Is;
        });
        if (More == Next.Result.Findings.end())
          break;
        Next = edited(Analyser, Next, *More);
      }
      checkFindings(Now, Next, Found);
      for (size_t I = 0; I < Now.Occasions.size(); ++I) {
        if (Now.Occasions[I].Asked.Kernel != Found.Kernel)
          continue;
        const AnalysedKernel Old = Analyser.analyse(Now.Occasions[I].Asked);
        const Request &New = Next.Occasions[I].Asked;
        // A cure for a defect is worth whatever it costs.
        if (Found.Gain)
          checkEstimate(Analyser, Old, New, Found.Remedy->Relaunch);
        if (Wanted.Verify && Tried.Outcome.empty() &&
            std::ranges::any_of(Now.Occasions[I].Findings,
                                [&](const Finding &Each) { return isSame(Each, Found); }))
          Tried.Outcome = verify(Analyser, Old, Analyser.analyse(New), Found, Runs);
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
  const DeviceOptions &Runs;
  Engine Analyser;
  Draft Now;
  FixedFile Result;
};

using Parcel = std::tuple<std::string, std::string, std::vector<TriedFix>, std::string>;

} // namespace

FixedFile tryFix(const SourceFile &File, const LintOptions &Options, const Finding &Found,
                 const FixOptions &Wanted, const DeviceOptions &Runs) {
  Fixer Once(File, Options, Wanted, Runs, true);
  Once.attempt(Found);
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
