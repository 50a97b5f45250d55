#include "kernlint/Compare/Compare.h"

#include "Changes.h"
#include "Revision.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Report/Report.h"
#include "kernlint/Review/Collect.h"
#include "kernlint/Review/FileReview.h"
#include "kernlint/Review/Wire.h"
#include "kernlint/System/Files.h"
#include "kernlint/Trace/SideBySide.h"

#include <algorithm>
#include <filesystem>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

/// One of the two files, with all that it includes as it was then.
class Side {
public:
  Side(const std::string &Typed, RunOptions Run, LintOptions Given) : Given(std::move(Given)) {
    if (fs::is_directory(Typed))
      throw Error("{} is a folder, and 'compare' takes two files", inQuotes(Typed));
    const size_t Colon = fs::exists(Typed) ? std::string::npos : Typed.find(':');
    std::optional<Revision> Then;
    Run.Paths = {Typed};
    if (Colon != std::string::npos)
      Run.Paths = {Then.emplace(Typed.substr(0, Colon)).placeOf(Typed.substr(Colon + 1))};
    Run.ForceExclude = Run.Includers = false;
    File = planRun(Run, this->Given).Tasks.at(0);
    if (Then)
      goBackTo(*Then);
  }
  Side(const Side &) = delete;

  FileResult review() const { return reviewFile(File.Read(), File.Options()); }

  /// By name and case, for the first target.
  std::map<std::pair<std::string, std::string>, Entrant> entrants() const {
    LintOptions Options = File.Options();
    Options.Targets.resize(1);
    Options.Summarize = false;
    Engine Analyser;
    FileReview Review(Analyser, File.Read(), Options, /*Named=*/true);
    std::map<std::pair<std::string, std::string>, Entrant> All;
    while (const std::vector<JudgedKernel> *Kernels = Review.next()) {
      for (const JudgedKernel &Each : *Kernels) {
        const AnalysedKernel Subject = Analyser.analyse(Each.Asked);
        All.insert({{Each.Asked.Kernel, Each.Case},
                    {Each.Asked.Of->File, Subject.Source->options(), Subject.Facts}});
      }
    }
    return All;
  }

private:
  void goBackTo(const Revision &Then) {
    const BuildOptions Build = File.Options().Build;
    std::vector<std::string> Texts = {Then.textOf(realPath(File.Path))};
    for (const std::string &Each : Build.Preludes)
      Texts.push_back(fmt::format("#include \"{}\"", Each));
    for (const std::string &Each : Build.Macros)
      Texts.push_back("#" + Each);
    Given.Build.Unsaved = Then.filesNamedIn(Texts);
    Given.Build.Unsaved[realPath(File.Path)] = Texts.front();
  }

  /// The task refers to these.
  LintOptions Given;
  Task File;
};

std::string whyItFailed(const FileResult &File) {
  const auto First = std::ranges::find(File.Findings, "compile-error", &Finding::Rule);
  return First == File.Findings.end()
             ? File.Reason
             : fmt::format("{}: line {}: {}", File.Reason, First->Range.Line, First->Message);
}

using Laps = std::vector<std::optional<std::array<Lap, 2>>>;

Laps measure(const Comparison &Result, const Side &Old, const Side &New, const DeviceOptions &Runs,
             unsigned SecondsEach) {
  const auto Before = Old.entrants();
  const auto After = New.entrants();
  Laps All;
  for (const KernelChange &Each : Result.Kernels) {
    All.emplace_back();
    if (!Each.Before || !Each.After || !Each.Doubt.empty() ||
        Each.After->Target != Result.Kernels.front().either().Target)
      continue;
    const auto One = Before.find({Each.Before->Name, Each.Before->Case});
    const auto Other = After.find({Each.After->Name, Each.After->Case});
    if (One == Before.end() || Other == After.end())
      continue;
    const std::vector<Lap> Both = runSideBySide({One->second, Other->second}, Runs,
                                                [&](size_t) { restartClock(SecondsEach); });
    All.back() = {Both[0], Both[1]};
  }
  return All;
}

} // namespace

Comparison compare(const RunOptions &Run, const LintOptions &Options, const DeviceOptions &Runs) {
  if (Run.Paths.size() != 2)
    throw Error("'compare' takes two files, the old and the new; either may be REVISION:PATH");
  const std::array<Side, 2> Sides = {Side(Run.Paths[0], Run, Options),
                                     Side(Run.Paths[1], Run, Options)};
  Comparison Result{Run.Paths[0], Run.Paths[1]};
  std::vector<FileResult> Files;
  for (const TaskOutcome &Outcome :
       runInWorkers(2, Run.Jobs, Run.Limits, [&](size_t I) { return pack(Sides[I].review()); })) {
    const std::string &Name = Run.Paths[Files.size()];
    const FileResult &File = Files.emplace_back(unpack(Outcome, Name));
    if (File.Status == FileStatus::Failed)
      throw Error("{}: {}", Name, whyItFailed(File));
    for (const std::string &Caveat : caveatsOf(File))
      Result.Remarks.push_back(fmt::format("{}: {}", Name, Caveat));
  }
  checkNames(Files, Options);
  Result.Kernels = changesBetween(Files[0], Files[1]);
  if (Result.Kernels.empty())
    throw Error("neither file holds a kernel");
  if (!Runs.On)
    return Result;
  Result.Device = Runs.On->Info.Name;
  const auto Measured = fromBytes<Laps>(runInWorker({Run.Limits.Seconds, AnyMegabytes}, [&] {
    return toBytes(measure(Result, Sides[0], Sides[1], Runs, Run.Limits.Seconds));
  }));
  for (size_t I = 0; I < Measured.size(); ++I)
    Result.Kernels[I].Measured = Measured[I];
  return Result;
}

} // namespace kernlint
