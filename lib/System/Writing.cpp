#include "kernlint/Core/Error.h"
#include "kernlint/System/Boundary.h"
#include "kernlint/System/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <filesystem>
#include <linux/limits.h>
#include <map>
#include <random>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace kernlint {
namespace {

namespace fs = std::filesystem;
namespace disk = llvm::sys::fs;

std::error_code put(int File, const std::string &Text) {
  llvm::raw_fd_ostream Out(File, /*shouldClose=*/true);
  Out << Text;
  Out.close();
  const std::error_code Failure = Out.error();
  Out.clear_error();
  return Failure;
}

std::string draftName(const std::string &Start) {
  return fmt::format("{}-{:08x}", Start, std::random_device()());
}

/// Access lists and security labels are among them.
std::map<std::string, std::string> attributesOf(const std::string &Path) {
  const auto Fetch = [](auto Call) {
    std::string Bytes(XATTR_SIZE_MAX, '\0');
    Bytes.resize(std::max<ssize_t>(Call(Bytes.data(), Bytes.size()), 0));
    return Bytes;
  };
  const std::string Names =
      Fetch([&](char *To, size_t Room) { return listxattr(Path.c_str(), To, Room); });
  std::map<std::string, std::string> All;
  for (const llvm::StringRef Name : llvm::split(Names, '\0'))
    if (const std::string Own = Name.str(); !Own.empty())
      All[Own] = Fetch(
          [&](char *To, size_t Room) { return getxattr(Path.c_str(), Own.c_str(), To, Room); });
  return All;
}

/// Returns whether the draft can now take the old file's place with nothing lost.
bool makeAlike(int File, const std::string &Draft, const std::string &Real,
               const struct stat &Old) {
  const bool Owned = fchown(File, Old.st_uid, Old.st_gid) == 0;
  const std::map<std::string, std::string> Attributes = attributesOf(Real);
  for (const auto &[Name, Value] : Attributes)
    fsetxattr(File, Name.c_str(), Value.data(), Value.size(), 0);
  return fchmod(File, Old.st_mode & ALLPERMS) == 0 && Owned && Old.st_nlink == 1 &&
         attributesOf(Draft) == Attributes;
}

std::error_code putInto(const std::string &Existing, const std::string &Text) {
  int File = -1;
  const std::error_code Failure = disk::openFileForWrite(Existing, File, disk::CD_OpenExisting);
  return Failure ? Failure : put(File, Text);
}

std::error_code overwrite(const std::string &Real, const std::string &Text) {
  std::error_code Failure = putInto(Real, Text);
  if (!Failure)
    fs::resize_file(Real, Text.size(), Failure);
  return Failure;
}

std::error_code replace(const fs::path &Real, const std::string &Text, bool MayOverwrite) {
  struct stat Old = {};
  const bool Exists = stat(Real.c_str(), &Old) == 0;
  std::error_code Failure =
      Exists ? disk::access(Real.native(), disk::AccessMode::Write) : std::error_code();
  // It has to be new, so a link of that name is never followed.
  const std::string Draft = draftName(Real.parent_path() / ".kernlint");
  int File = -1;
  if (!Failure)
    Failure = disk::openFileForWrite(Draft, File, disk::CD_CreateNew);
  if (Failure)
    return Failure;
  const bool InPlace =
      Exists && S_ISREG(Old.st_mode) && !makeAlike(File, Draft, Real, Old) && MayOverwrite;
  Failure = put(File, Text);
  if (!Failure) {
    Failure = InPlace ? overwrite(Real, Text) : disk::rename(Draft, Real.native());
    if (Failure && InPlace)
      throw Error("cannot write '{}': {}; its new text is in '{}'", Real.native(),
                  Failure.message(), Draft);
  }
  if (Failure || InPlace)
    std::remove(Draft.c_str());
  return Failure;
}

void write(const std::string &Path, const std::string &Text, bool MayOverwrite) {
  refuseLinkOut(Path);
  std::error_code Failure;
  // A device or a pipe cannot be replaced.
  const bool Special = fs::is_other(Path, Failure);
  Failure = Special ? putInto(Path, Text) : replace(realPath(Path), Text, MayOverwrite);
  if (Failure)
    throw Error("cannot write '{}': {}", Path, Failure.message());
}

} // namespace

void writeFile(const std::string &Path, const std::string &Text) {
  write(Path, Text, /*MayOverwrite=*/false);
}

void editFile(const std::string &Path, const std::string &Text) {
  write(Path, Text, /*MayOverwrite=*/true);
}

bool createOnce(const std::string &Path, const std::string &Text) {
  int File = -1;
  if (disk::openFileForWrite(Path, File, disk::CD_CreateNew))
    return false;
  std::ignore = put(File, Text);
  return true;
}

void supplant(const std::string &Path, const std::string &Text) {
  if (const std::string Draft = draftName(Path);
      createOnce(Draft, Text) && disk::rename(Draft, Path))
    std::remove(Draft.c_str());
}

bool canWrite(const std::string &Path) {
  refuseLinkOut(Path);
  return disk::can_write(fs::path(realPath(Path)).parent_path().native()) &&
         !disk::is_directory(Path);
}

} // namespace kernlint
