#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <system_error>

namespace kernlint {

/// hashcat's largest file is under a tenth of this.
inline constexpr uint64_t MaxSourceBytes = 32 << 20;

/// What a path leads to.
struct DiskEntry {
  std::error_code Failure;
  bool IsFile = false;
  bool IsFolder = false;
  uint64_t Bytes = 0;
  uint64_t Device = 0;
  uint64_t Number = 0;
  unsigned Names = 1;
};

DiskEntry lookUp(const std::string &Path);

/// Throws `Error` if a text of this size is too large.
void requireAtMost(uint64_t Bytes, uint64_t MostBytes);

/// Throws `Error` if the path is not a readable regular file of at most `MostBytes`.
std::string readFile(const std::string &Path, uint64_t MostBytes = UINT64_MAX);
/// For a file that is only consulted. Linting it would say why it cannot be read.
std::optional<std::string> readIfAble(const std::string &Path, uint64_t MostBytes = MaxSourceBytes);

std::string readStandardInput(uint64_t MostBytes);

/// A reader sees the old text or the new, never a part. The file keeps its permissions, and a link
/// stays a link. Throws `Error`, also for a link that leads out of the checkout.
void writeFile(const std::string &Path, const std::string &Text);

/// The same, but it writes in place if only that keeps the owner, attributes and hard links.
void editFile(const std::string &Path, const std::string &Text);

/// Leaves alone whatever has that name, a link too. Returns whether it made the file.
bool createOnce(const std::string &Path, const std::string &Text);

/// Takes the place of whatever has that name, a link or a pipe too, if it can. It keeps nothing
/// of that, and its draft has a name that starts with the path.
void supplant(const std::string &Path, const std::string &Text);

bool canWrite(const std::string &Path);

/// It goes, with all that it holds, when this does.
struct TemporaryFolder {
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  std::string Path;
};

/// Where this program lies.
std::string programFolder();

/// Absolute, with links resolved as far as the path exists.
std::string realPath(const std::string &Path);

/// The top of the git checkout that holds this absolute folder; empty if there is none.
std::string checkoutOf(const std::string &Folder);

/// Relative if it lies in or near the working folder.
std::string shortPath(const std::string &Path);

} // namespace kernlint
