#include "kernlint/Tune/Tune.h"

#include "Search.h"
#include "T1.h"
#include "Trials.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Lists.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Review/Collect.h"
#include "kernlint/Review/Wire.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Interrupt.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Regex.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace kernlint {
namespace {

using Fate = Configuration::Fate;

/// For a kernel as large as a tuned matrix product, that is about a minute on two cores.
constexpr unsigned UsualBudget = 1000;

class Tuner {
public:
  Tuner(const RunOptions &Run, const Task &File, const TuneOptions &Wanted, Sieve &Allowed,
        const Progress &Show)
      : Run(Run), Wanted(Wanted), Show(Show), Judge(File.Read(), File.Options(), Allowed.NeedFile) {
    if (Judge.Options.Targets.size() > 1)
      throw Error("'tune' ranks for one device; name it with --target");
    Result = {File.Path, "", Judge.Options.Targets.front().Name, "", Wanted.Space.size()};
  }

  std::vector<double> tryAll(const std::vector<Point> &Points, size_t Planned) {
    for (size_t I = 0; I < Points.size() && Result.Kernel.empty() && !interrupted(); ++I)
      survey(Wanted.Space.at(Points[I]));
    const std::vector<TaskOutcome> Ended = runInWorkers(
        Points.size(), Run.Jobs, Run.Limits,
        [&](size_t I) { return pack(Judge.judge(Wanted.Space.at(Points[I]))); },
        [&] { Show("analysing", ++Done, Planned); });
    std::vector<double> Seconds(Points.size(), INFINITY);
    for (size_t I = 0; I < Points.size(); ++I) {
      Outcome Each = unpack(Ended[I], Wanted.Space.at(Points[I]));
      if (!Each.BadCondition.empty())
        throw UsageError("{}", Each.BadCondition);
      if (Each.Excluded || (interrupted() && Each.Tried.Is == Fate::Unanalysed))
        continue;
      if (Each.Tried.Is == Fate::Ranked) {
        Seconds[I] = Each.Tried.Seconds;
        std::ranges::for_each(Each.Caveats, [&](const std::string &Caveat) { remark(Caveat); });
      }
      (Each.Tried.Is == Fate::Ranked ? Result.Ranked : Result.Rejected)
          .push_back(std::move(Each.Tried));
    }
    return Seconds;
  }

  void measure(const DeviceOptions &Runs) {
    const size_t Count = std::min<size_t>(Wanted.Measure, Result.Ranked.size());
    const auto Laps =
        fromBytes<std::vector<Lap>>(runInWorker({Run.Limits.Seconds, AnyMegabytes}, [&] {
          std::vector<Entrant> Best;
          for (size_t I = 0; I < Count; ++I, restartClock(Run.Limits.Seconds))
            Best.push_back(Judge.entrant(Result.Ranked[I].Values));
          return toBytes(runSideBySide(Best, Runs, [&](size_t Turn) {
            restartClock(Run.Limits.Seconds);
            Show("measuring", Turn, Count);
          }));
        }));
    Result.Device = Runs.On->Info.Name;
    const auto Timed =
        std::ranges::count_if(Laps, [](auto &Each) { return Each.Time.has_value(); });
    const auto Odd =
        std::ranges::count_if(Laps, [](auto &Each) { return !Each.DiffersAt.empty(); });
    Result.Disagree = Odd > 0;
    for (size_t I = 0; I < Count; ++I)
      settle(Result.Ranked[I], Laps[I], /*Outvoted=*/2 * Odd < Timed);
    if (Timed > 1 && std::ranges::max(Laps, {}, &Lap::Compared).Compared == 0)
      remark("the kernel writes no buffer, so no outputs were compared");
    else if (Timed > 1 && Odd == 0)
      remark(fmt::format("the outputs of all {} that were timed agree", Timed));
    const auto Out = std::ranges::stable_partition(
        Result.Ranked, [](const Configuration &Each) { return Each.Is == Fate::Ranked; });
    Result.Rejected.insert(Result.Rejected.begin(), Out.begin(), Out.end());
    Result.Ranked.erase(Out.begin(), Out.end());
    std::ranges::stable_sort(Result.Ranked, {}, [](const Configuration &Each) {
      return Each.Measured ? Each.Measured->Median : INFINITY;
    });
  }

  void remark(const std::string &Text) { addOnce(Result.Remarks, Text); }

  Tuning Result;

private:
  void settle(Configuration &Tried, const Lap &Ran, bool Outvoted) {
    Tried.Measured = Ran.Time;
    if (!Ran.Problem.empty() && !interrupted()) {
      Tried.Is = Fate::Fails;
      Tried.Reason = "it could not be run: " + Ran.Problem;
    } else if (!Ran.DiffersAt.empty() && Outvoted) {
      Tried.Is = Fate::Differs;
      Tried.Reason = "its output differs from that of most others, first at " + Ran.DiffersAt;
    } else if (!Ran.DiffersAt.empty()) {
      remark(fmt::format("the outputs differ, as at {}, and no majority says which are right",
                         Ran.DiffersAt));
    }
  }

  /// The first configuration that compiles tells the kernel and its arguments.
  void survey(const Setting &Values) {
    FileResult File = unpack(
        runInWorkers(1, 1, Run.Limits, [&](size_t) { return pack(Judge.survey(Values)); }).front(),
        Result.Path);
    if (File.Status == FileStatus::Failed || File.Declared.empty())
      return;
    LintOptions &Options = Judge.Options;
    std::vector<std::string> Names;
    for (Signature &Each : File.Declared) {
      Each.Analyzed = Options.Kernels.empty() || std::ranges::count(Options.Kernels, Each.Name);
      if (Each.Analyzed)
        Names.push_back(Each.Name);
    }
    checkNames({File}, Options);
    if (Names.size() > 1)
      throw UsageError("'tune' takes one kernel; name it with --kernel: {}", listed(Names));
    Options.Kernels = {Result.Kernel = Names.front()};
    passByPosition(Wanted, *std::ranges::find(File.Declared, Result.Kernel, &Signature::Name),
                   Options.Launch);
    checkMacros(File);
  }

  /// A macro that has no effect would make all its values look equally good.
  void checkMacros(const FileResult &File) {
    std::string Text = '\n' + Judge.File.Text;
    for (const std::string &Path : File.Includes)
      if (std::filesystem::is_regular_file(Path))
        Text += '\n' + readFile(Path, MaxSourceBytes);
    const LaunchOptions &Launch = Judge.Options.Launch;
    for (const auto *Formulas : {&Launch.Formulas, &Launch.Arguments})
      for (const auto &Entry : *Formulas)
        Text += '\n' + Entry.second;
    for (const std::string &Macro : Judge.Options.Build.Macros)
      Text += '\n' + Macro.substr(std::min(Macro.find('='), Macro.size()));
    for (const StatedLaunch &Each : Judge.Options.Launches)
      for (const auto &Entry : Each.Launch.Formulas)
        Text += '\n' + Entry.second;
    for (const Axis &Each : Wanted.Space.Axes) {
      const auto Occurs = [&](const char *Before) {
        return llvm::Regex(fmt::format("{}{}([^[:alnum:]_]|$)", Before, Each.Name)).match(Text);
      };
      if (Each.Values.size() < 2 || Each.Name == LocalAxis)
        continue;
      if (!Occurs("[^[:alnum:]_]"))
        remark(fmt::format("nothing in the file or the launch uses '{}'", Each.Name));
      else if (Occurs("\n[ \t]*#[ \t]*define[ \t]+") && !Occurs("(ifn?def|defined)[ \t(]+"))
        throw UsageError("the file defines '{0}' itself, so no value given for it would count; put "
                         "that under #ifndef {0}",
                         Each.Name);
    }
  }

  const RunOptions &Run;
  const TuneOptions &Wanted;
  const Progress &Show;
  Trials Judge;
  size_t Done = 0;
};

} // namespace

Tuning tune(RunOptions Run, LintOptions Options, TuneOptions Wanted, const DeviceOptions &Runs,
            const Progress &Show) {
  if (Run.Paths.size() != 1 || std::filesystem::is_directory(Run.Paths.front()))
    throw Error("'tune' takes one file: a kernel's, or Kernel Tuner's T1 input");
  if (Run.Paths.front().ends_with(".json"))
    Run.Paths.front() = readT1(Run.Paths.front(), Options, Wanted);
  Run.ForceExclude = Run.Includers = false;
  const Agenda Planned = planRun(Run, Options);
  Sieve Allowed(Wanted.Space, Options.Launch.Arguments);
  Tuner All(Run, Planned.Tasks.at(0), Wanted, Allowed, Show);
  Tuning &Result = All.Result;
  const auto Rank = [&] { std::ranges::stable_sort(Result.Ranked, {}, &Configuration::Seconds); };
  try {
    Result.Exhaustive = search(
        Wanted.Space, Allowed, Wanted.Budget ? Wanted.Budget : UsualBudget, Wanted.Seed,
        [&](const std::vector<Point> &Points, size_t Total) { return All.tryAll(Points, Total); });
    Rank();
    if (Result.Ranked.empty() && Result.Rejected.empty())
      throw Error("the space is empty: no point that was tried meets the conditions");
    if (Runs.On && !Result.Ranked.empty())
      All.measure(Runs);
  } catch (const Error &) {
    if (!interrupted())
      throw;
    Rank();
  }
  if (interrupted()) {
    Result.Exhaustive = false;
    All.remark("interrupted, so this is only what was known by then");
  }
  return std::move(Result);
}

} // namespace kernlint
