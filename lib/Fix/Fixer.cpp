// Fixes are tried in rounds, with one for each kernel, so that a file is linted once for a round
// and not once for each fix. A round is kept only if all of it holds up; otherwise it is tried
// again without the fixes that failed, or in halves if no one kernel is to blame.
#include "kernlint/Fix/Fixer.h"

#include "Checks.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Serialize.h"

#include <cereal/types/tuple.hpp>

#include <algorithm>

namespace kernlint {

KERNLINT_MEMBERS(TriedFix, Where, Rule, Title, Caution, Kept, Outcome)

namespace {

constexpr size_t MostFixesOfKernel = 200;
constexpr int MostBarriers = 8;

class Fixer {
public:
  Fixer(const SourceFile &File, const LintOptions &Options, const FixOptions &Wanted,
        const DeviceOptions &Runs, bool Named)
      : Wanted(Wanted), Runs(Runs), Now(Analyser, File, Options, Named), Result{File.Text} {}

  void fixEverything(unsigned SecondsEach) {
    Seconds = SecondsEach;
    for (size_t Most = SIZE_MAX;;) {
      const Round Next = pick(Now, Most, [&](const Flaw &Each) { return isWanted(Each); });
      if (Next.empty())
        return;
      Most = attempt(Next) ? 2 * std::min(Most, Now.Occasions.size()) : Next.size() / 2;
    }
  }

  /// Returns false if they fail together, and it takes fewer to tell which is at fault.
  bool attempt(const Round &Fixes) {
    std::vector<TriedFix> Tried;
    for (const Flaw &Found : Fixes)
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
      Edition Next = applied(Fixes);
      const std::map<std::string, std::string> Faults = newFaults(Now, Next);
      for (const auto &[Kernel, Why] : Faults)
        if (!std::ranges::count(Fixes, Kernel, &Flaw::Kernel))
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
    Result.Left = std::move(Now.Result);
    return std::move(Result);
  }

private:
  bool isWanted(const Flaw &Found) const {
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

  Edition applied(const Round &Fixes) {
    windClock();
    Edition Next = edited(Analyser, Now, Fixes);
    // One array may need a barrier on each side of an access, and no trace is clean with only one.
    for (int Count = 0; Count < MostBarriers; ++Count) {
      const Round More = pick(Next, SIZE_MAX, [&](const Flaw &Each) {
        return std::ranges::any_of(Fixes, [&](const Flaw &Found) {
          return !Found.OfSpeed && Each.Plan == Found.Plan && Each.Rule == Found.Rule &&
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
  std::string check(const Flaw &Found, const Edition &Next, bool Running) {
    windClock();
    checkCure(Now, Next, Found);
    for (size_t I = 0; I < Now.Occasions.size(); ++I) {
      const Occasion &Old = Now.Occasions[I];
      const Request &New = Next.Occasions[I].Asked;
      if (Old.Asked.Kernel != Found.Kernel)
        continue;
      // A cure for a defect is worth whatever it costs.
      if (!Running && Found.OfSpeed)
        checkEstimate(Analyser, Analyser.analyse(Old.Asked), New, Found.Remedy->Relaunch);
      if (Running &&
          std::ranges::any_of(Old.Flaws, [&](const Flaw &Each) { return isSame(Each, Found); }))
        return verify(Analyser, Analyser.analyse(Old.Asked), Analyser.analyse(New), Found, Runs);
    }
    return "";
  }

  const FixOptions &Wanted;
  const DeviceOptions &Runs;
  Engine Analyser;
  Edition Now;
  FixedFile Result;
  std::multimap<std::string, Flaw> Dropped;
  unsigned Seconds = 0;
};

using Parcel = std::tuple<std::string, std::string, std::vector<TriedFix>, std::string>;

} // namespace

FixedFile tryFix(const SourceFile &File, const LintOptions &Options, const Finding &Found,
                 const FixOptions &Wanted, const DeviceOptions &Runs) {
  Fixer Once(File, Options, Wanted, Runs, true);
  Once.attempt({Flaw(Found)});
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
