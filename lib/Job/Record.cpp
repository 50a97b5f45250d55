#include "kernlint/Job/Journal.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Files.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <set>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

volatile sig_atomic_t HostProcess = 0;

/// The layer's two files, for as long as this lives.
class Journal {
public:
  Journal() : Folder(fs::absolute(fs::temp_directory_path()) / "kernlint-XXXXXX") {
    if (!mkdtemp(Folder.data()))
      throw Error("cannot make a temporary folder: {}", std::strerror(errno));
    writeFile(Folder + EntriesFile, "");
    writeFile(Folder + CountsFile, "");
    fs::resize_file(Folder + CountsFile, sizeof(JournalCounts));
  }
  Journal(const Journal &) = delete;
  ~Journal() {
    std::error_code Ignored;
    fs::remove_all(Folder, Ignored);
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

  std::string Folder;
};

void enableLayer(const std::string &JournalFolder) {
  const std::string Layer =
      fs::read_symlink("/proc/self/exe").parent_path().parent_path() / KERNLINT_LAYER;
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

int runToEnd(std::vector<std::string> Command) {
  std::vector<char *> Words;
  Words.reserve(Command.size() + 1);
  for (std::string &Each : Command)
    Words.push_back(Each.data());
  Words.push_back(nullptr);
  // The host decides what a signal means, and what it did until then is still saved. The terminal
  // has already sent it Ctrl-C.
  struct sigaction PassOn = {};
  PassOn.sa_flags = SA_SIGINFO | SA_RESTART;
  PassOn.sa_sigaction = [](int Signal, siginfo_t *From, void *) {
    if (HostProcess > 0 && From->si_code != SI_KERNEL)
      kill(HostProcess, Signal);
  };
  for (const int Signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP})
    sigaction(Signal, &PassOn, nullptr);
  std::signal(SIGCHLD, SIG_DFL);
  pid_t Process = 0;
  if (const int Failure = posix_spawnp(&Process, Words[0], nullptr, nullptr, Words.data(), environ))
    throw Error("cannot run '{}': {}", Command.front(), std::strerror(Failure));
  HostProcess = Process;
  int Status = 0;
  waitpid(Process, &Status, 0);
  HostProcess = 0;
  return WIFSIGNALED(Status) ? 128 + WTERMSIG(Status) : WEXITSTATUS(Status);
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
