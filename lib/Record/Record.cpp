#include "kernlint/Record/Recording.h"

#include "kernlint/Core/Error.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Process.h"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <set>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

/// The layer's two files, for as long as this lives.
class Journal {
public:
  Journal() {
    writeFile(Folder + EntriesFile, "");
    writeFile(Folder + CountsFile, "");
    fs::resize_file(Folder + CountsFile, sizeof(JournalCounts));
  }

  std::unique_ptr<JournalCounts> counts() const {
    auto Counts = std::make_unique<JournalCounts>();
    std::memcpy(Counts.get(), readFile(Folder + CountsFile).data(), sizeof(JournalCounts));
    return Counts;
  }

  std::vector<RecordedProgram> programs(const JournalCounts &Counts) const {
    std::vector<RecordedProgram> All;
    std::map<uint64_t, size_t> PlaceOf;
    std::ifstream Entries(Folder + EntriesFile, std::ios::binary);
    while (std::optional<JournalEntry> Entry = readEntry(Entries)) {
      const auto [Place, New] = PlaceOf.try_emplace(Entry->Key, All.size());
      if (New)
        All.push_back(std::move(Entry->Built));
      if (Entry->Is == JournalEntry::Kind::Binary)
        PlaceOf[Entry->Number] = Place->second;
      if (Entry->Is != JournalEntry::Kind::Launch)
        continue;
      std::vector<RecordedLaunch> &Known = All[Place->second].Launches;
      const size_t At = entryFor(Entry->Launched, Known);
      if (At == Known.size())
        Known.push_back(std::move(Entry->Launched));
      Known[At].Count += Counts.Launches[Entry->Number % JournalCounts::Capacity];
    }
    std::erase_if(All, [](const RecordedProgram &Each) { return Each.Launches.empty(); });
    return All;
  }

  const TemporaryFolder Own;
  const std::string &Folder = Own.Path;
};

void enableLayer(const std::string &JournalFolder) {
  const std::string Layer = fs::path(programFolder()).parent_path() / KERNLINT_LAYER;
  if (!fs::exists(Layer))
    throw Error("recording needs '{}', which is installed with kernlint", Layer);
  const char *Others = std::getenv("OPENCL_LAYERS");
  setenv("OPENCL_LAYERS", (Others && *Others ? fmt::format("{}:{}", Others, Layer) : Layer).c_str(),
         1);
  setenv(JournalVariable, JournalFolder.c_str(), 1);
  // A cached binary would keep its source from passing by.
  setenv("PYOPENCL_NO_CACHE", "1", 1);
  setenv("OPENCV_OPENCL_CACHE_ENABLE", "0", 1);
}

} // namespace

RecordedRun record(const std::vector<std::string> &Command, const std::function<void()> &Probe) {
  const Journal Log;
  enableLayer(Log.Folder);
  RecordedRun Run{.Seen = {Command}, .Status = runToEnd(Command)};
  const std::unique_ptr<JournalCounts> Counts = Log.counts();
  Run.Seen.Programs = Log.programs(*Counts);
  Run.Lost = Counts->Lost;
  if (Counts->Loads == 0)
    Probe();
  Run.LayerLoaded = Log.counts()->Loads > 0;

  std::set<std::string> Folders = {realPath(".")};
  std::error_code Ignored;
  for (size_t I = 0; I < Command.size(); ++I)
    if (fs::is_regular_file(Command[I], Ignored) && (I > 0 || !Command[I].starts_with("/usr/")))
      Folders.insert(fs::path(realPath(Command[I])).parent_path());
  Run.Seen.Folders = {Folders.begin(), Folders.end()};
  return Run;
}

} // namespace kernlint
