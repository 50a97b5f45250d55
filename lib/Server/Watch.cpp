#include "Watch.h"

#include "kernlint/System/Files.h"

#include <fmt/format.h>

#include <filesystem>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

std::string stampOf(const std::string &Path) {
  std::error_code Failure;
  return fmt::format("{} {}", fs::last_write_time(Path, Failure).time_since_epoch().count(),
                     fs::file_size(Path, Failure));
}

} // namespace

void watch(Document &Open, const RunOptions &Run) {
  std::vector<std::string> Paths = {Run.Config, Run.Launches};
  for (fs::path Folder = realPath(Open.Path); Folder.has_relative_path();) {
    Folder = Folder.parent_path();
    for (const char *Name : ConfigNames)
      Paths.push_back(Folder / Name);
  }
  for (const FileResult &File : Open.Result.Files) {
    Paths.insert(Paths.end(), File.Includes.begin(), File.Includes.end());
    // What is missing may be about to appear beside it.
    if (File.Status == FileStatus::Assumed)
      Paths.push_back(fs::path(Open.Path).parent_path());
  }
  for (const std::string &Path : Paths)
    if (!Path.empty())
      Open.Stamps.try_emplace(realPath(Path), stampOf(Path));
}

bool changedOnDisk(Document &Open) {
  bool Changed = false;
  for (auto &[Path, Stamp] : Open.Stamps) {
    const std::string Now = stampOf(Path);
    Changed |= std::exchange(Stamp, Now) != Now;
  }
  return Changed;
}

} // namespace kernlint
