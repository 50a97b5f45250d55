#include "kernlint/System/Self.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fmt/format.h>

#include <link.h>
#include <sys/stat.h>

namespace kernlint {
namespace {

std::vector<std::string> loadedFiles() {
  std::vector<std::string> Paths = {"/proc/self/exe"};
  dl_iterate_phdr(
      [](dl_phdr_info *Loaded, size_t, void *Found) {
        // The program has no name there, and the kernel's own library no path.
        if (llvm::StringRef(Loaded->dlpi_name).contains('/'))
          static_cast<std::vector<std::string> *>(Found)->emplace_back(Loaded->dlpi_name);
        return 0;
      },
      &Paths);
  return Paths;
}

std::optional<std::string> digestOfFile(const std::string &Path, const Store &Kept) {
  struct stat File = {};
  if (stat(Path.c_str(), &File) != 0)
    return std::nullopt;
  const Digest Stamp = digestOf(fmt::format("{} {} {} {}.{} {}.{}", File.st_dev, File.st_ino,
                                            File.st_size, File.st_mtim.tv_sec, File.st_mtim.tv_nsec,
                                            File.st_ctim.tv_sec, File.st_ctim.tv_nsec));
  if (std::optional<std::string> Known = Kept.get(Stamp))
    return Known;
  const auto Bytes =
      llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Bytes)
    return std::nullopt;
  std::string Found = llvm::toHex(digestOf((*Bytes)->getBuffer()));
  Kept.put(Stamp, Found);
  return Found;
}

} // namespace

std::optional<Digest> digestOfSelf(const Store &Kept) {
  std::string All;
  for (const std::string &Path : loadedFiles()) {
    const std::optional<std::string> Each = digestOfFile(Path, Kept);
    if (!Each)
      return std::nullopt;
    All += *Each;
  }
  return digestOf(All);
}

} // namespace kernlint
