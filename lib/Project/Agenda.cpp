#include "kernlint/Project/Agenda.h"

#include "Discovery.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Host/Pasting.h"
#include "kernlint/Host/Strings.h"
#include "kernlint/System/Files.h"

#include <algorithm>

namespace kernlint {
namespace {

Variant variantOf(const RecordedProgram &Recorded) {
  Variant Result{.Recorded = Recorded.Launches};
  Result.Build.takeAll(Recorded.Options, /*Accepted=*/true);
  // Drivers look in the working folder too.
  Result.Build.IncludeFolders.emplace_back(".");
  Result.Build.anchor(Recorded.Folder);
  return Result;
}

std::shared_ptr<const PasteTracer> tracerFor(const Recording &Seen) {
  constexpr uint64_t LargestFile = 2 << 20;
  constexpr uint64_t MostBytes = 64 << 20;
  std::vector<std::string> Folders = Seen.Folders;
  Folders.emplace_back(".");
  for (const RecordedProgram &Each : Seen.Programs)
    if (!Each.Source.empty())
      std::ranges::copy(variantOf(Each).Build.IncludeFolders, std::back_inserter(Folders));
  std::vector<SourceFile> Candidates;
  uint64_t Bytes = 0;
  for (const std::string &Path : sourcesBelow(Folders)) {
    try {
      const SourceFile File{Path, readFile(Path, std::min(LargestFile, MostBytes - Bytes))};
      Bytes += File.Text.size();
      const std::vector<SourceFile> Inside = programsIn(File);
      Candidates.insert(Candidates.end(), Inside.begin(), Inside.end());
      if (Inside.empty())
        Candidates.push_back(File);
    } catch (const Error &) {
      continue; // Its lines are placed in the recording.
    }
  }
  return std::make_shared<PasteTracer>(std::move(Candidates));
}

void addRecordedPrograms(Agenda &Planned, const RunOptions &Run, const Recording &Seen,
                         const LintOptions &Given, const std::shared_ptr<Project> &Settings) {
  const std::shared_ptr<const PasteTracer> Tracer = tracerFor(Seen);
  for (size_t I = 0; I < Seen.Programs.size(); ++I) {
    if (Seen.Programs[I].Source.empty())
      continue;
    const auto File = std::make_shared<SourceFile>(
        Tracer->trace(Seen.Programs[I].Source, fmt::format("{}#{}", Run.Launches, I + 1)));
    const auto Options = [=, Built = variantOf(Seen.Programs[I])] {
      LintOptions Own = Settings->optionsFor(File->Path, Given);
      Own.Build = Given.Build;
      Own.Variants = {Built};
      Own.OnlyRecorded = true;
      return Own;
    };
    if (!Settings->excludes(File->Path, false))
      Planned.Tasks.push_back({File->Path, true, [=] { return *File; }, Options});
  }
}

/// A file as it is today is built in each of the ways in which its kernels were recorded.
std::vector<Variant> variantsOf(const std::string &Path, const Recording &Seen) {
  std::vector<Variant> Found;
  if (!std::filesystem::is_regular_file(Path))
    return Found;
  const std::vector<std::string> Names = kernelsNamedIn(readFile(Path, MaxSourceBytes));
  for (const RecordedProgram &Each : Seen.Programs)
    if (std::ranges::any_of(Each.Launches,
                            [&](auto &Launch) { return std::ranges::count(Names, Launch.Kernel); }))
      Found.push_back(variantOf(Each));
  return Found;
}

} // namespace

Agenda planRun(const RunOptions &Run, const LintOptions &Given) {
  const auto Settings = std::make_shared<Project>(Run, Given.Build);
  const auto Seen =
      std::make_shared<Recording>(Run.Launches.empty() ? Recording() : loadRecording(Run.Launches));
  Agenda Planned{.Inside = Settings->inside()};
  if (Run.Paths.empty()) {
    addRecordedPrograms(Planned, Run, *Seen, Given, Settings);
    if (const std::vector<std::string> Unseen = Seen->withoutSource(); !Unseen.empty())
      Planned.Remarks.push_back(fmt::format(
          "launched from a binary with no source, so not analysed: {}", listed(Unseen)));
  }
  for (const FoundFile &Each : discover(Run, *Settings)) {
    const bool Piped = Each.Path == "-";
    const std::string Path = Piped ? Run.StdinName : Each.Path;
    const auto Read = [=, &Given] {
      const auto Edited = Given.Build.Unsaved.find(realPath(Path));
      if (Edited != Given.Build.Unsaved.end() && Edited->second.size() > MaxSourceBytes)
        throw Error("it is larger than the limit of {}", byteSize(MaxSourceBytes));
      return SourceFile{Path, Edited != Given.Build.Unsaved.end() ? Edited->second
                              : Piped ? readStandardInput(MaxSourceBytes)
                                      : readFile(Path, MaxSourceBytes)};
    };
    const auto Options = [=, &Given] {
      LintOptions Own = Settings->optionsFor(Path, Given);
      if (!Seen->Programs.empty())
        if (std::vector<Variant> Recorded = variantsOf(Path, *Seen); !Recorded.empty())
          Own.Variants = std::move(Recorded);
      return Own;
    };
    Planned.Tasks.push_back({Path, Each.Named, Read, Options});
  }

  std::set<const Config *> Used;
  const auto AddTargets = [&](const std::string &Path) {
    if (Used.insert(&Settings->configOf(Path)).second)
      for (const Profile &Target : Settings->optionsFor(Path, Given).Targets)
        if (!std::ranges::count(Planned.Targets, Target.Name))
          Planned.Targets.push_back(Target.Name);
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
  std::vector<TaskOutcome> Started =
      runInWorkers(Order.size(), Run.Jobs, Run.Limits,
                   [&](size_t I) { return Work(Planned.Tasks[Order[I].second]); });
  std::vector<TaskOutcome> Outcomes(Order.size());
  for (size_t I = 0; I < Order.size(); ++I)
    Outcomes[Order[I].second] = std::move(Started[I]);
  return Outcomes;
}

} // namespace kernlint
