#include "Discovery.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

bool isKernelFile(const fs::path &Path) {
  std::string Extension = Path.extension();
  std::ranges::transform(Extension, Extension.begin(),
                         [](unsigned char Letter) { return std::tolower(Letter); });
  return Extension == ".cl" || Extension == ".opencl";
}

void search(const fs::path &Folder, std::vector<std::string> &Found) {
  std::error_code Failure;
  const fs::directory_iterator Listing(Folder, Failure);
  // A folder that cannot be read stays in the list, so that reading it reports why.
  if (Failure)
    Found.push_back(Folder);
  for (const fs::directory_entry &Entry : std::set(begin(Listing), end(Listing))) {
    const fs::path Name = Entry.path().filename();
    const fs::path Path = Folder == "." ? Name : Entry.path();
    if (Name.native().starts_with('.'))
      continue;
    if (Entry.is_directory(Failure) && !Entry.is_symlink(Failure))
      search(Path, Found);
    else if (isKernelFile(Name) && Entry.is_regular_file(Failure))
      Found.push_back(Path);
  }
}

} // namespace

std::vector<std::string> discover(const std::vector<std::string> &Paths) {
  std::vector<std::string> Found;
  std::error_code Failure;
  for (const std::string &Path : Paths) {
    if (Path != "-" && fs::is_directory(Path, Failure))
      search(Path, Found);
    else
      Found.push_back(Path);
  }
  std::set<fs::path> Seen;
  std::erase_if(Found, [&](const std::string &Path) {
    const fs::path Real = fs::canonical(Path, Failure);
    return !Seen.insert(Failure ? fs::path(Path) : Real).second;
  });
  return Found;
}

} // namespace kernlint
