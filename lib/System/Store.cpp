#include "kernlint/System/Store.h"

#include "kernlint/Core/Error.h"
#include "kernlint/System/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace kernlint {
namespace {

namespace disk = llvm::sys::fs;
namespace zstd = llvm::compression::zstd;

// The reports of the largest project tried take a twentieth of this.
constexpr uint64_t MostBytes = 256 << 20;
constexpr std::chrono::days LongestUnused{30};

/// An entry is a seal over its key and the rest, then the size of its bytes, and those compressed.
constexpr size_t SizeBytes = sizeof(uint64_t);

Digest sealOf(const Digest &Key, llvm::StringRef Rest) {
  return digestOf((llvm::toStringRef(Key) + Rest).str());
}

bool makeOwnFolder(const std::string &Path) {
  struct stat Found = {};
  return !disk::create_directories(Path, /*IgnoreExisting=*/true, disk::owner_all) &&
         lstat(Path.c_str(), &Found) == 0 && S_ISDIR(Found.st_mode) && Found.st_uid == geteuid() &&
         (Found.st_mode & S_IWOTH) == 0;
}

/// Copies that came with a checkout are never read, and so never pruned.
void dropOtherCopies(const std::filesystem::path &Own) {
  namespace fs = std::filesystem;
  std::error_code Failure;
  for (const fs::path &Each : fs::directory_iterator(Own.parent_path(), Failure))
    if (Each != Own && Each.filename().native().starts_with("entries-"))
      fs::remove_all(Each, Failure);
}

} // namespace

std::optional<Store> Store::open(const std::string &Below, const Boundary &Inside) try {
  const std::string Top = Below + "/kernlint-results";
  refuseLinkOut(Top);
  if (!zstd::isAvailable() || !makeOwnFolder(Top))
    return std::nullopt;
  // Past a limit on the size of files, a write should fail and not end the process.
  std::signal(SIGXFSZ, [](int) {});
  const std::string Tag = Top + "/CACHEDIR.TAG";
  createOnce(Tag, "Signature: 8a477f597d28d172789f06886806bc55\n");
  createOnce(Top + "/.gitignore", "*\n");
  std::string Folder = Top + "/entries";
  if (llvm::sys::path::is_relative(Top) || Inside.holds(Top) ||
      !checkoutOf(realPath(Top)).empty()) {
    // Neither git nor an archive can choose a file's number or its time of change, so no stranger
    // knows this name.
    struct stat Made = {};
    if (lstat(Tag.c_str(), &Made) != 0)
      return std::nullopt;
    Folder += fmt::format("-{}-{}.{}", Made.st_ino, Made.st_ctim.tv_sec, Made.st_ctim.tv_nsec);
    dropOtherCopies(Folder);
  }
  return makeOwnFolder(Folder) ? std::optional(Store(Folder)) : std::nullopt;
} catch (const std::runtime_error &) {
  return std::nullopt;
}

/// `pruneCache` removes only names that start like this.
std::string Store::pathOf(const Digest &Key) const {
  return Folder + "/llvmcache-" + llvm::toHex(Key, /*LowerCase=*/true);
}

std::optional<std::string> Store::get(const Digest &Key) const {
  const std::string Entry = readIfAble(pathOf(Key), MostBytes).value_or("");
  const llvm::StringRef Rest = llvm::StringRef(Entry).substr(sizeof(Digest));
  if (Rest.size() < SizeBytes || !Entry.starts_with(llvm::toStringRef(sealOf(Key, Rest))))
    return std::nullopt;
  llvm::SmallVector<uint8_t, 0> Bytes;
  if (llvm::errorToBool(zstd::decompress(llvm::arrayRefFromStringRef(Rest.substr(SizeBytes)), Bytes,
                                         llvm::support::endian::read64le(Rest.data()))))
    return std::nullopt;
  return llvm::toStringRef(Bytes).str();
}

void Store::put(const Digest &Key, const std::string &Bytes) const {
  llvm::SmallVector<uint8_t, 0> Packed;
  zstd::compress(llvm::arrayRefFromStringRef(Bytes), Packed, zstd::BestSpeedCompression);
  std::string Rest(SizeBytes, '\0');
  llvm::support::endian::write64le(Rest.data(), Bytes.size());
  Rest += llvm::toStringRef(Packed);
  supplant(pathOf(Key), (llvm::toStringRef(sealOf(Key, Rest)) + Rest).str());
}

void Store::prune() const {
  // It would open a pipe of this name, and wait.
  const std::string Stamp = Folder + "/llvmcache.timestamp";
  if (std::error_code Ignored; std::filesystem::is_other(Stamp, Ignored))
    std::remove(Stamp.c_str());
  llvm::pruneCache(Folder, {.Expiration = LongestUnused, .MaxSizeBytes = MostBytes});
}

std::string usualCacheFolder() {
  llvm::SmallString<128> Folder;
  return llvm::sys::path::cache_directory(Folder) && llvm::sys::path::is_absolute(Folder)
             ? Folder.str().str()
             : "";
}

} // namespace kernlint
