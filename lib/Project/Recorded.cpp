#include "Recorded.h"

#include "Discovery.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Host/Pasting.h"
#include "kernlint/Host/Strings.h"
#include "kernlint/System/Files.h"

#include <algorithm>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

std::vector<SourceFile> candidatesFor(const Recording &Seen) {
  constexpr uint64_t LargestFile = 2 << 20;
  constexpr uint64_t MostBytes = 64 << 20;
  std::vector<std::string> Folders = Seen.Folders;
  Folders.emplace_back(".");
  for (const RecordedProgram &Each : Seen.Programs)
    if (!Each.Source.empty())
      std::ranges::copy(variantOf({{}, Each.Options, Each.Folder}, "").Build.IncludeFolders,
                        std::back_inserter(Folders));
  std::vector<SourceFile> Candidates;
  uint64_t Bytes = 0;
  // Of files that are alike the first is taken, and a build's copies tend to lie deeper.
  std::vector<std::string> Paths = sourcesBelow(Folders);
  std::ranges::stable_sort(Paths, {}, [](const std::string &Path) {
    return std::pair(Path.starts_with("../") || Path.starts_with('/'),
                     std::ranges::count(Path, '/'));
  });
  for (const std::string &Path : Paths) {
    // The lines of one that cannot be read are placed in the recording.
    if (auto Text = readIfAble(Path, std::min(LargestFile, MostBytes - Bytes))) {
      Bytes += Text->size();
      Candidates.push_back({Path, std::move(*Text)});
    }
  }
  return Candidates;
}

/// A header that the host read from a file of that name is included from there.
Variant withHeadersOnDisk(RecordedProgram Recorded, const std::string &Name,
                          const PasteTracer &Tracer) {
  std::vector<std::string> Folders;
  std::erase_if(Recorded.Headers, [&](const auto &Header) {
    const std::string Path = fs::path(".") / Tracer.fileWith(Header.second);
    const bool Found = Path.ends_with('/' + Header.first);
    if (Found)
      Folders.push_back(shortPath(Path.substr(0, Path.size() - Header.first.size())));
    return Found;
  });
  Variant Built = variantOf(Recorded, Name);
  Built.Build.IncludeFolders.insert(Built.Build.IncludeFolders.begin(), Folders.begin(),
                                    Folders.end());
  return Built;
}

} // namespace

Variant variantOf(const RecordedProgram &Recorded, const std::string &Name) {
  Variant Result{.Recorded = Recorded.Launches};
  BuildOptions &Build = Result.Build;
  Build.takeAll(Recorded.Options, /*Accepted=*/true);
  // Drivers look in the working folder too.
  Build.IncludeFolders.emplace_back(".");
  Build.anchor(Recorded.Folder);
  if (!Recorded.Headers.empty())
    Build.IncludeFolders.insert(Build.IncludeFolders.begin(), Name);
  for (const auto &[Header, Text] : Recorded.Headers)
    if (const std::string Path = realPath(fs::path(Name) / Header); !fs::exists(Path))
      Build.Unsaved[Path] = Text;
  return Result;
}

void addRecordedPrograms(Agenda &Planned, const std::string &Path, const Recording &Seen,
                         const LintOptions &Given, const std::shared_ptr<Project> &Settings) {
  const PasteTracer Tracer(candidatesFor(Seen));
  for (size_t I = 0; I < Seen.Programs.size(); ++I) {
    if (Seen.Programs[I].Source.empty())
      continue;
    const std::string Name = fmt::format("{}#{}", Path, I + 1);
    const auto File = std::make_shared<SourceFile>(Tracer.trace(Seen.Programs[I].Source, Name));
    const auto Options =
        [=, Built = withHeadersOnDisk(Seen.Programs[I], fs::path(Name).filename(), Tracer)] {
          LintOptions Own = Settings->optionsFor(File->Path, Given);
          Own.Build = Given.Build;
          Own.Variants = {Built};
          Own.OnlyRecorded = true;
          return Own;
        };
    if (!Settings->excludes(File->Path, false))
      Planned.Tasks.push_back({File->Path, true, [=] { return *File; }, Options});
  }
  if (const std::vector<std::string> Unseen = Seen.withoutSource(); !Unseen.empty())
    Planned.Remarks.push_back(
        fmt::format("launched from a binary with no source, so not analysed: {}", listed(Unseen)));
}

std::vector<Variant> variantsOf(const std::string &Path, const Recording &Seen) {
  std::vector<Variant> Found;
  if (!fs::is_regular_file(Path))
    return Found;
  const std::vector<std::string> Names = kernelsNamedIn(readFile(Path, MaxSourceBytes));
  for (const RecordedProgram &Each : Seen.Programs)
    if (std::ranges::any_of(Each.Launches,
                            [&](auto &Launch) { return std::ranges::count(Names, Launch.Kernel); }))
      Found.push_back(variantOf(Each, "recorded-headers"));
  return Found;
}

} // namespace kernlint
