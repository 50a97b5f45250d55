#include "Tree.h"

#include "kernlint/Checkout/Checkout.h"
#include "kernlint/System/Boundary.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Footprint.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

// Together they take about as long as compiling a file ten times, and hold the whole OpenCL back
// end of the largest projects tried.
constexpr size_t MostEntries = 6000;
constexpr uint64_t MostBytes = 16 << 20;
constexpr uint64_t LargestFile = 2 << 20;

fs::path topOf(const fs::path &Folder) {
  if (std::string Top = checkoutOf(Folder); !Top.empty())
    return Top;
  const fs::path Here = fs::current_path();
  return Here.has_relative_path() && isBelow(Folder, Here) ? Here : Folder;
}

struct Listed {
  std::string Path;
  bool IsFolder = false;
  FileKind Is = FileKind::Other;
};

/// Its folders and sources, in order. Adds all that it came across to `Entries`.
std::vector<Listed> list(const std::string &Folder, size_t &Entries, bool &IsEnvironment) {
  namespace disk = llvm::sys::fs;
  std::vector<Listed> Found;
  std::error_code Failure;
  const size_t Last = Entries + MostEntries;
  for (disk::directory_iterator Next(Folder, Failure, /*follow_symlinks=*/false), End;
       !Failure && Next != End && Entries < Last; Next.increment(Failure), ++Entries) {
    const std::string &Path = Next->path();
    IsEnvironment |= Path.ends_with("/pyvenv.cfg");
    if (Path[Path.rfind('/') + 1] == '.')
      continue;
    if (Next->type() == disk::file_type::directory_file)
      Found.push_back({Path, true});
    else if (const FileKind Is = kindOfFile(Path);
             Next->type() == disk::file_type::regular_file && Is != FileKind::Other)
      Found.push_back({Path, false, Is});
  }
  std::ranges::sort(Found, {}, &Listed::Path);
  return Found;
}

} // namespace

Tree::Tree(const std::string &Start) : Top(topOf(Start)), BytesLeft(MostBytes) {
  std::deque<std::pair<std::string, unsigned>> Pending = {{Start, 0}};
  std::set<std::string> Queued = {Start};
  for (size_t Entries = 0; !Pending.empty() && Entries < MostEntries; Pending.pop_front()) {
    const auto &[Folder, Distance] = Pending.front();
    bool IsEnvironment = false;
    std::vector<Listed> Listing = list(Folder, Entries, IsEnvironment);
    ++Entries;
    if (Distance > 0 && IsEnvironment)
      continue;
    Folders.push_back(Folder);
    if (const std::string Above = llvm::sys::path::parent_path(Folder).str();
        Folder != Top && Queued.insert(Above).second)
      Pending.emplace_back(Above, Distance + 1);
    for (Listed &Each : Listing) {
      if (!Each.IsFolder)
        Sources.push_back({std::move(Each.Path), Each.Is, Distance});
      else if (Queued.insert(Each.Path).second)
        Pending.emplace_back(std::move(Each.Path), Distance + 1);
    }
  }
  if (!Footprint::isTaken())
    return;
  // A file of another kind, such as a report, is no part of the answer.
  std::string Outline = Top;
  for (const std::string &Each : Folders)
    Outline += '\0' + Each + '/';
  for (const File &Each : Sources)
    (Outline += '\0') += Each.Path;
  Footprint::note({DiskQuestion::Kind::Tree, Start}, Outline);
}

void listCheckoutFrom(const std::string &Folder) { const Tree Listing(Folder); }

const std::string &Tree::textOf(File &Source) {
  if (Source.Text)
    return *Source.Text;
  Source.Text = BytesLeft > 0 ? readIfAble(Source.Path, LargestFile).value_or("") : "";
  BytesLeft -= std::min<uint64_t>(Source.Text->size(), BytesLeft);
  return *Source.Text;
}

bool Tree::holds(const std::string &Path) const { return isBelow(realPath(Path), Top); }

} // namespace kernlint
