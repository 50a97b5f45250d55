#include "Tree.h"

#include "kernlint/Core/Error.h"
#include "kernlint/System/Files.h"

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

bool isWithin(const fs::path &Path, const fs::path &Folder) {
  return std::ranges::mismatch(Folder, Path).in1 == Folder.end();
}

fs::path topOf(const fs::path &Folder) {
  if (std::string Top = checkoutOf(Folder); !Top.empty())
    return Top;
  const fs::path Here = fs::current_path();
  return Here.has_relative_path() && isWithin(Folder, Here) ? Here : Folder;
}

} // namespace

Tree::Tree(const std::string &Around) : BytesLeft(MostBytes) {
  const fs::path Start = fs::path(realPath(Around)).parent_path();
  Top = topOf(Start);
  std::deque<std::pair<fs::path, unsigned>> Pending = {{Start, 0}};
  std::set<fs::path> Queued = {Start};
  for (size_t Entries = 0; !Pending.empty() && Entries < MostEntries; Pending.pop_front()) {
    const auto &[Folder, Distance] = Pending.front();
    std::error_code Failure;
    std::vector<fs::directory_entry> Listing;
    for (fs::directory_iterator Next(Folder, Failure);
         !Failure && Next != end(Next) && Listing.size() < MostEntries; Next.increment(Failure))
      Listing.push_back(*Next);
    Entries += Listing.size() + 1;
    if (Distance > 0 && std::ranges::any_of(Listing, [](const fs::directory_entry &Each) {
          return Each.path().native().ends_with("/pyvenv.cfg");
        }))
      continue;
    Folders.push_back(Folder);
    std::ranges::sort(Listing, {}, [](auto &Each) -> auto & { return Each.path().native(); });
    if (Folder != Top && Queued.insert(Folder.parent_path()).second)
      Pending.emplace_back(Folder.parent_path(), Distance + 1);
    for (const fs::directory_entry &Entry : Listing) {
      const std::string Name = Entry.path().filename();
      if (Name.starts_with('.') || Entry.is_symlink(Failure))
        continue;
      if (Entry.is_directory(Failure) && Queued.insert(Entry.path()).second)
        Pending.emplace_back(Entry.path(), Distance + 1);
      else if (const FileKind Is = kindOfFile(Name);
               Is != FileKind::Other && Entry.is_regular_file(Failure))
        Sources.push_back({Entry.path(), Is, Distance});
    }
  }
}

const std::string &Tree::textOf(File &Source) {
  if (Source.Text)
    return *Source.Text;
  Source.Text.emplace();
  std::error_code Failure;
  const uint64_t Size = BytesLeft ? std::filesystem::file_size(Source.Path, Failure) : UINT64_MAX;
  if (Size > LargestFile)
    return *Source.Text;
  BytesLeft -= std::min(Size, BytesLeft);
  try {
    Source.Text = readFile(Source.Path, LargestFile);
  } catch (const Error &) { // NOLINT(bugprone-empty-catch): it is linted in its own right.
  }
  return *Source.Text;
}

bool Tree::holds(const std::string &Path) const { return isWithin(realPath(Path), Top); }

} // namespace kernlint
