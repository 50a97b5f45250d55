// What a file lacks often lies close by, since hosts paste files together and pass -I.
#include "Recovery/Unknowns.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Host/Strings.h"
#include "kernlint/System/Files.h"

#include "clang/Basic/CharInfo.h"

#include <algorithm>
#include <filesystem>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

constexpr int MostParents = 3;
constexpr int DeepestFolder = 2;
constexpr size_t MostEntries = 4000;
constexpr size_t MostNeighbours = 300;
constexpr uint64_t LargestNeighbour = 1 << 20;

/// The working folder and any git checkout belong to the user's project; what lies above does not.
bool inProject(const fs::path &Folder) {
  const fs::path Here = fs::current_path();
  return !checkoutOf(Folder).empty() ||
         (Here.has_relative_path() && std::ranges::mismatch(Here, Folder).in1 == Here.end());
}

bool defines(llvm::StringRef Line, size_t At, size_t Length, bool MacrosCount) {
  const llvm::StringRef Before = Line.take_front(At).trim();
  const llvm::StringRef After = Line.drop_front(At + Length).trim();
  if (Before.starts_with("#"))
    return Before.drop_front().trim() == "define" &&
           (MacrosCount || Line.substr(At + Length).starts_with("("));
  if (After.starts_with(";"))
    return Before == "}" || Before.starts_with("typedef");
  const bool AtTop =
      clang::isAsciiIdentifierStart(Line.front()) && !Before.contains('(') && !Before.contains('=');
  return AtTop && (After.starts_with("(") ? !After.ends_with(";") : Before.contains("constant"));
}

} // namespace

std::vector<std::string> foldersHolding(const std::string &Include, const std::string &Includer) {
  std::vector<std::string> Found;
  std::error_code Failure;
  fs::path Top = fs::path(realPath(Includer)).parent_path();
  for (int Up = 0; Up <= MostParents && Found.empty() && (Up == 0 || inProject(Top)); ++Up) {
    std::set<std::pair<int, fs::path>> Folders = {{-1, Top}};
    fs::recursive_directory_iterator Next(Top, fs::directory_options::skip_permission_denied,
                                          Failure);
    for (size_t Seen = 0; Next != end(Next) && Seen < MostEntries;
         Next.increment(Failure), ++Seen) {
      const bool Hidden = Next->path().filename().native().starts_with('.');
      if (Hidden || Next.depth() >= DeepestFolder)
        Next.disable_recursion_pending();
      if (!Hidden && Next->is_directory(Failure))
        Folders.emplace(Next.depth(), Next->path());
    }
    for (const auto &[Depth, Folder] : Folders)
      if (fs::is_regular_file(Folder / Include, Failure))
        Found.push_back(shortPath(Folder));
    Top = Top.parent_path();
  }
  return Found;
}

void Neighbours::read() {
  Files.emplace();
  std::error_code Failure;
  if (!fs::is_regular_file(Path, Failure))
    return;
  const fs::path Folder = fs::path(Path).parent_path();
  const fs::directory_iterator Listing(Folder.empty() ? "." : Folder, Failure);
  for (const fs::path &Each : std::set<fs::path>(begin(Listing), end(Listing))) {
    const fs::path Name = Each.filename();
    if (Files->size() == MostNeighbours || Name == fs::path(Path).filename() ||
        (kindOfFile(Name) != FileKind::OpenCl && Name.extension() != ".h") ||
        !fs::is_regular_file(Each, Failure) || fs::file_size(Each, Failure) > LargestNeighbour)
      continue;
    try {
      std::string Text = readFile(Each);
      const bool HasKernels = !kernelsNamedIn(Text).empty();
      Files->push_back({Folder / Name, std::move(Text), HasKernels});
    } catch (const Error &) { // NOLINT(bugprone-empty-catch): it is linted in its own right.
    }
  }
  llvm::stable_sort(*Files,
                    [](const File &A, const File &B) { return A.HasKernels < B.HasKernels; });
}

std::vector<std::string> Neighbours::defining(const std::string &Name) {
  if (!Files)
    read();
  std::vector<std::string> Found;
  for (const File &Each : *Files) {
    const llvm::StringRef Text = Each.Text;
    for (size_t At = 0; (At = Text.find(Name, At)) != Text.npos; At += Name.size()) {
      if ((At > 0 && clang::isAsciiIdentifierContinue(Text[At - 1])) ||
          clang::isAsciiIdentifierContinue(Each.Text[At + Name.size()]))
        continue;
      const size_t Start = Text.rfind('\n', At) + 1;
      if (defines(Text.slice(Start, Text.find('\n', At)), At - Start, Name.size(),
                  !Each.HasKernels)) {
        Found.push_back(Each.Path);
        break;
      }
    }
  }
  return Found;
}

} // namespace kernlint
