#include "kernlint/Record/Record.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Host/Strings.h"
#include "kernlint/Record/Parts.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Process.h"
#include "kernlint/System/Responder.h"

#include <filesystem>
#include <fstream>
#include <set>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

bool namesKernel(const RecordedProgram &Unit, const std::string &Kernel) {
  const auto Names = [&](const std::string &Text) {
    return std::ranges::count(kernelsNamedIn(Text), Kernel) > 0;
  };
  return Names(Unit.Source) ||
         std::ranges::any_of(Unit.Headers, [&](const auto &Each) { return Names(Each.second); });
}

void addLaunch(RecordedProgram &To, const RecordedLaunch &Launch, const LaunchCounts &Counts) {
  const size_t At = entryFor(Launch, To.Launches);
  RecordedLaunch &Entry =
      At == To.Launches.size() ? To.Launches.emplace_back(Launch) : To.Launches[At];
  Entry.Count += Counts.Launches;
  if (!isSameLaunch(Entry, Launch) || Entry.Device != Launch.Device)
    return;
  for (const uint64_t Each : Counts.Nanoseconds)
    if (Each > 0 && Entry.Seconds.size() < LaunchCounts::MostTimed)
      Entry.Seconds.push_back(static_cast<double>(Each) / 1e9);
}

/// The layer's files, for as long as this lives.
class Journal {
public:
  explicit Journal(uint64_t ContentLimit) {
    const JournalTotals Start{.ContentLimit = ContentLimit};
    writeFile(Folder + EntriesFile, "");
    writeFile(Folder + CountsFile, {reinterpret_cast<const char *>(&Start), sizeof Start});
    fs::resize_file(Folder + CountsFile, sizeof(JournalCounts));
  }

  JournalTotals totals() const { return countsAt<JournalTotals>(0); }

  /// A launch goes to the unit that has its kernel, or to each if that does not show.
  std::vector<RecordedProgram> programs() const {
    std::vector<std::vector<RecordedProgram>> Linked;
    std::map<uint64_t, size_t> PlaceOf;
    std::ifstream Entries(Folder + EntriesFile, std::ios::binary);
    while (std::optional<JournalEntry> Entry = readEntry(Entries)) {
      const auto [Place, New] = PlaceOf.try_emplace(Entry->Key, Linked.size());
      if (New)
        Linked.push_back(Entry->Units.empty() ? std::vector<RecordedProgram>(1)
                                              : std::move(Entry->Units));
      if (Entry->Is == JournalEntry::Kind::Binary)
        PlaceOf[Entry->Number] = Place->second;
      if (Entry->Is != JournalEntry::Kind::Launch)
        continue;
      std::vector<RecordedProgram> &Units = Linked[Place->second];
      const auto HasIt = [&](const RecordedProgram &Unit) {
        return Units.size() > 1 && namesKernel(Unit, Entry->Launched.Kernel);
      };
      const bool Shows = std::ranges::any_of(Units, HasIt);
      for (RecordedProgram &Unit : Units)
        if (!Shows || HasIt(Unit))
          addLaunch(Unit, Entry->Launched,
                    countsAt<LaunchCounts>(offsetof(JournalCounts, Slots) +
                                           Entry->Number * sizeof(LaunchCounts)));
    }
    std::vector<RecordedProgram> All;
    for (std::vector<RecordedProgram> &Units : Linked)
      for (RecordedProgram &Unit : Units)
        if (!Unit.Launches.empty())
          All.push_back(std::move(Unit));
    return All;
  }

  const TemporaryFolder Own;
  const std::string &Folder = Own.Path;

private:
  template <typename Counts> Counts countsAt(uint64_t Offset) const {
    Counts Read = {};
    std::ifstream(Folder + CountsFile, std::ios::binary)
        .seekg(static_cast<std::streamoff>(Offset))
        .read(reinterpret_cast<char *>(&Read), sizeof Read);
    return Read;
  }
};

void enableLayer(const std::string &JournalFolder) {
  const std::string Layer = fs::path(programFolder()).parent_path() / KERNLINT_LAYER;
  if (!fs::exists(Layer))
    throw Error("recording needs '{}', which is installed with kernlint", Layer);
  const char *Others = std::getenv("OPENCL_LAYERS");
  const std::string Layers = Others && *Others ? fmt::format("{}:{}", Others, Layer) : Layer;
  for (const char *Name : {"OPENCL_LAYERS", LayersVariable})
    setenv(Name, Layers.c_str(), 1);
  setenv(JournalVariable, JournalFolder.c_str(), 1);
  // A cached binary would keep its source from passing by. The last is tinygrad's.
  setenv("PYOPENCL_NO_CACHE", "1", 1);
  setenv("OPENCV_OPENCL_CACHE_ENABLE", "0", 1);
  setenv("CCACHE", "0", 1);
}

std::vector<std::string> foldersOf(const std::vector<std::string> &Command) {
  std::set<std::string> Folders = {realPath(".")};
  std::error_code Ignored;
  for (size_t I = 0; I < Command.size(); ++I)
    if (fs::is_regular_file(Command[I], Ignored) &&
        (I > 0 || !realPath(Command[I]).starts_with("/usr/")))
      Folders.insert(fs::path(realPath(Command[I])).parent_path());
  return {Folders.begin(), Folders.end()};
}

} // namespace

RecordedRun record(const RecordOptions &Options) {
  const Journal Log(Options.ContentLimit);
  std::optional<Responder> Analyser;
  if (Options.ContentLimit)
    Analyser.emplace(Log.Folder + QuestionsFile, [&](std::string Question) {
      return pack(Options.FindSteering(unpackProgram(std::move(Question))));
    });
  enableLayer(Log.Folder);
  RecordedRun Run{.Status = runToEnd(Options.Command)};
  Run.Seen = {Options.Command, foldersOf(Options.Command), Log.programs()};
  Run.Totals = Log.totals();
  if (Run.Totals.Opened == 0)
    Options.Probe();
  if (const JournalTotals Now = Log.totals(); Now.Loads == 0)
    Run.Found = Now.Opened ? RecordedRun::Loader::RejectedIt : RecordedRun::Loader::HasNoLayers;
  if (Run.Seen.Programs.empty())
    return Run;

  std::map<std::string, std::string> SavedAs;
  for (RecordedProgram &Each : Run.Seen.Programs) {
    for (RecordedLaunch &Launch : Each.Launches) {
      Run.Launches += Launch.Count;
      for (auto &[Number, Name] : Launch.Parts) {
        if (!SavedAs.contains(Name))
          SavedAs[Name] = savePart(readFile(Log.Folder + '/' + Name), Options.Path);
        Name = SavedAs[Name];
      }
    }
  }
  saveRecording(Run.Seen, Options.Path);
  pruneParts(Run.Seen, Options.Path);
  return Run;
}

} // namespace kernlint
