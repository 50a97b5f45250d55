#include "kernlint/Project/Agenda.h"

#include "Discovery.h"
#include "Recorded.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Lists.h"
#include "kernlint/Core/Snapshot.h"
#include "kernlint/Record/Parts.h"
#include "kernlint/System/Files.h"

#include <algorithm>

namespace kernlint {
namespace {

/// A part that cannot be loaded fails like a file, and the rest goes on without it.
Snapshots loadContents(Agenda &Planned, const Recording &Seen, const std::string &Path) {
  LoadedParts Loaded = loadParts(Seen, Path);
  for (const auto &[Part, Why] : Loaded.Faults)
    Planned.Tasks.push_back({Part, true, [Why]() -> SourceFile { throw Error("{}", Why); },
                             [] { return LintOptions(); }});
  return std::move(Loaded.Whole);
}

} // namespace

Agenda planRun(const RunOptions &Run, const LintOptions &Given) {
  const auto Settings = std::make_shared<Project>(Run, Given.Build);
  const auto Seen =
      std::make_shared<Recording>(Run.Launches.empty() ? Recording() : loadRecording(Run.Launches));
  Agenda Planned{.Inside = Settings->inside()};
  const Snapshots Parts = loadContents(Planned, *Seen, Run.Launches);
  for (const Snapshots *Each : {&Parts, &Given.Launch.Contents})
    for (const auto &Entry : *Each)
      Planned.ContentBytes += Entry.second->Bytes.size();
  if (Run.Paths.empty()) {
    LintOptions WithParts = Given;
    WithParts.Parts = Parts;
    addRecordedPrograms(Planned, Run.Launches, *Seen, WithParts, Settings);
  }
  for (const FoundFile &Each : discover(Run, *Settings)) {
    const bool Piped = Each.Path == "-";
    const std::string Path = Piped ? Run.StdinName : Each.Path;
    const auto Read = [=, &Given] {
      const auto Edited = Given.Build.Unsaved.find(realPath(Path));
      if (Edited != Given.Build.Unsaved.end())
        requireAtMost(Edited->second.size(), MaxSourceBytes);
      return SourceFile{Path, Edited != Given.Build.Unsaved.end() ? Edited->second
                              : Piped ? readStandardInput(MaxSourceBytes)
                                      : readFile(Path, MaxSourceBytes)};
    };
    const auto Options = [=, &Given] {
      LintOptions Own = Settings->optionsFor(Path, Given);
      Own.Parts = Parts;
      if (!Seen->Programs.empty())
        if (std::vector<Variant> Recorded = variantsOf(Path, *Seen); !Recorded.empty())
          Own.Variants = std::move(Recorded);
      return Own;
    };
    Planned.Tasks.push_back({Path, Each.Named, Read, Options, Piped});
  }

  std::set<const Config *> Used;
  const auto AddTargets = [&](const std::string &Path) {
    if (Used.insert(&Settings->configOf(Path)).second)
      for (const Profile &Target : Settings->optionsFor(Path, Given).Targets)
        addOnce(Planned.Targets, Target.Name);
  };
  for (const Task &Each : Planned.Tasks)
    if (!Settings->isBroken(Each.Path))
      AddTargets(Each.Path);
  if (Planned.Tasks.empty())
    AddTargets(Run.StdinName);
  if (Planned.Targets.empty())
    Planned.Targets = {Given.Targets.empty() ? "generic" : Given.Targets.front().Name};
  return Planned;
}

std::vector<TaskOutcome> runTasks(const Agenda &Planned, const RunOptions &Run,
                                  const std::function<std::string(const Task &)> &Work) {
  // The largest files start first, so that no core is left with one of them at the end.
  std::vector<std::pair<uintmax_t, size_t>> Order;
  for (const Task &Each : Planned.Tasks) {
    std::error_code Failure;
    Order.emplace_back(std::filesystem::file_size(Each.Path, Failure), Order.size());
  }
  std::ranges::sort(Order, std::greater());
  // The limit is for the analysis. Contents come on top, and so do the copies that a run makes.
  constexpr uint64_t Copies = 10;
  WorkerLimits Limits = Run.Limits;
  Limits.Megabytes += Copies * Planned.ContentBytes / 1'000'000;
  std::vector<TaskOutcome> Started = runInWorkers(Order.size(), Run.Jobs, Limits, [&](size_t I) {
    return Work(Planned.Tasks[Order[I].second]);
  });
  std::vector<TaskOutcome> Outcomes(Order.size());
  for (size_t I = 0; I < Order.size(); ++I)
    Outcomes[Order[I].second] = std::move(Started[I]);
  return Outcomes;
}

} // namespace kernlint
