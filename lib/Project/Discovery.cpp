#include "Discovery.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Host/Strings.h"
#include "kernlint/System/Files.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <set>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

/// Goes through the files that git would not ignore. Links to folders are not followed.
class Walk {
public:
  std::function<bool(const fs::path &)> Enters = [](const fs::path &) { return true; };
  std::function<void(const fs::path &)> Visit;
  size_t Budget = SIZE_MAX;

  void from(const std::string &Folder) {
    const fs::path Real = realPath(Folder);
    const fs::path Top = checkoutOf(Real);
    std::vector<fs::path> Above;
    for (fs::path Each = Real; !Top.empty() && Each != Top;)
      Above.push_back(Each = Each.parent_path());
    Patterns Ignored;
    for (const fs::path &Each : llvm::reverse(Above))
      Ignored.addGitignoreOf(Each);
    search(Folder, Real, Ignored);
  }

private:
  void search(const fs::path &Folder, const fs::path &Real, Patterns Ignored) {
    std::error_code Failure;
    const fs::directory_iterator Listing(Folder, Failure);
    // A folder that cannot be read stays in the list, so that reading it reports why.
    if (Failure)
      return Visit(Folder);
    Ignored.addGitignoreOf(Real);
    for (const fs::directory_entry &Entry : std::set(begin(Listing), end(Listing))) {
      const fs::path Name = Entry.path().filename();
      const fs::path Path = Folder == "." ? Name : Entry.path();
      const bool IsFolder = Entry.is_directory(Failure) && !Entry.is_symlink(Failure);
      Budget -= std::min<size_t>(Budget, 1);
      if (Budget == 0 || Name.native().starts_with('.') ||
          (!IsFolder && (kindOfFile(Name) == FileKind::Other || !Entry.is_regular_file(Failure))) ||
          Ignored.match(Real / Name, IsFolder))
        continue;
      if (!IsFolder)
        Visit(Path);
      else if (Enters(Path) && !fs::exists(Path / "pyvenv.cfg", Failure))
        search(Path, Real / Name, Ignored);
    }
  }
};

bool mayHoldKernels(const std::string &Path) {
  const FileKind Is = kindOfFile(Path);
  const std::optional<std::string> Text = readIfAble(Path);
  if (Is == FileKind::C || Is == FileKind::Python)
    return Text && !kernelsNamedIn(*Text).empty();
  return !Text || !isLisp(*Text);
}

/// A host's file may have only the helpers of kernels that are elsewhere.
bool mentionsOpenCl(const std::string &Path) {
  const std::string Text = readIfAble(Path).value_or("");
  return llvm::any_of(
      std::array{"get_global_id", "get_local_id", "__global", "__local", "pyopencl"},
      [&](const char *Word) { return Text.find(Word) != std::string::npos; });
}

/// Goes by file names alone, since which folder an include comes from may be a guess.
void addIncluders(std::vector<FoundFile> &Found, Project &Settings) {
  std::multimap<std::string, std::string> IncludersOf;
  Walk Tree;
  Tree.Visit = [&](const fs::path &Path) {
    const std::string Text = readIfAble(Path).value_or("");
    for (llvm::StringRef Line : llvm::split(Text, '\n'))
      if (const size_t At = Line.find("include");
          At != Line.npos && Line.take_front(At).rtrim().ends_with("#"))
        IncludersOf.emplace(
            fs::path(Line.substr(At + strlen("include"))
                         .ltrim(" \t\\\"<")
                         .take_until([](char C) { return llvm::StringRef("\\\">)\r").contains(C); })
                         .str())
                .filename(),
            Path);
    if (Settings.isBroken(Path))
      return;
    for (const std::string &Prelude : Settings.optionsFor(Path, {}).Build.Preludes)
      IncludersOf.emplace(fs::path(Prelude).filename(), Path);
  };
  Tree.Enters = [&](const fs::path &Path) { return !Settings.excludes(Path, true); };
  Tree.from(".");
  std::set<std::string> Seen;
  std::vector<std::string> Pending;
  for (FoundFile &Each : Found) {
    Pending.push_back(Each.Path);
    Each.Named &= !IncludersOf.contains(fs::path(Each.Path).filename());
  }
  for (size_t I = 0; I < Pending.size(); ++I) {
    for (const auto &[Name, Path] :
         llvm::make_range(IncludersOf.equal_range(fs::path(Pending[I]).filename()))) {
      if (!Seen.insert(Path).second)
        continue;
      Pending.push_back(Path);
      if (mayHoldKernels(Path) && !Settings.excludes(Path, false))
        Found.push_back({Path});
    }
  }
}

} // namespace

std::vector<FoundFile> discover(const RunOptions &Run, Project &Settings) {
  std::vector<FoundFile> Found;
  Walk Tree;
  Tree.Enters = [&](const fs::path &Path) { return !Settings.excludes(Path, true); };
  Tree.Visit = [&](const fs::path &Path) {
    if (!Settings.excludes(Path, false) && mayHoldKernels(Path))
      Found.push_back({Path});
  };
  std::error_code Failure;
  for (const std::string &Path : Run.Paths) {
    if (Path != "-" && fs::is_directory(Path, Failure))
      Tree.from(Path);
    else if (!Run.ForceExclude || !Settings.excludes(Path == "-" ? Run.StdinName : Path, false))
      Found.push_back({Path, true});
  }
  if (Run.Includers && !Found.empty())
    addIncluders(Found, Settings);
  std::set<std::string> Seen;
  std::erase_if(Found,
                [&](const FoundFile &Each) { return !Seen.insert(realPath(Each.Path)).second; });
  return Found;
}

std::vector<std::string> sourcesBelow(const std::vector<std::string> &Folders) {
  constexpr size_t MostEntries = 20'000;
  std::map<std::string, std::string> Found;
  Walk Tree;
  Tree.Visit = [&](const fs::path &Path) {
    if (kindOfFile(Path) != FileKind::Other &&
        (Path.extension() == ".h" || mayHoldKernels(Path) || mentionsOpenCl(Path)))
      Found.emplace(realPath(Path), Path);
  };
  for (const std::string &Folder : std::set(Folders.begin(), Folders.end())) {
    Tree.Budget = MostEntries;
    Tree.from(Folder);
  }
  const auto Paths = llvm::make_second_range(Found);
  return {Paths.begin(), Paths.end()};
}

} // namespace kernlint
