#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Footprint.h"

#include "llvm/Support/FileSystem.h"

#include <unistd.h>

namespace kernlint {
namespace {

namespace disk = llvm::sys::fs;

std::string readAll(disk::file_t Source, const std::string &Name, uint64_t MostBytes,
                    uint64_t Expected = 0) {
  requireAtMost(Expected, MostBytes);
  std::string Text(Expected + 1, '\0');
  for (size_t Had = 0;;) {
    llvm::Expected<size_t> More = disk::readNativeFile(Source, {&Text[Had], Text.size() - Had});
    if (!More)
      throw Error("cannot read '{}': {}", Name, llvm::toString(More.takeError()));
    if (*More == 0) {
      Text.resize(Had);
      return Text;
    }
    requireAtMost(Had += *More, MostBytes);
    if (Had == Text.size())
      Text.resize(Had + (1 << 16));
  }
}

DiskEntry entryAt(const std::string &Path) {
  disk::file_status Found;
  const std::error_code Failure = disk::status(Path, Found);
  return {Failure,
          disk::is_regular_file(Found),
          disk::is_directory(Found),
          Found.getSize(),
          Found.getUniqueID().getDevice(),
          Found.getUniqueID().getFile(),
          Found.getLinkCount()};
}

std::string readRegularFile(const std::string &Path, uint64_t MostBytes) {
  const DiskEntry Found = entryAt(Path);
  if (!Found.IsFile)
    throw Error("cannot read '{}': {}", Path,
                Found.Failure ? Found.Failure.message() : "not a regular file");
  int File = -1;
  if (const std::error_code Failure =
          disk::openFile(Path, File, disk::CD_OpenExisting, disk::FA_Read, disk::OF_None))
    throw Error("cannot read '{}': {}", Path, Failure.message());
  const std::unique_ptr<int, decltype([](int *Open) { close(*Open); })> Closer(&File);
  return readAll(File, Path, MostBytes, Found.Bytes);
}

} // namespace

DiskEntry lookUp(const std::string &Path) {
  const DiskEntry Found = entryAt(Path);
  // Two names of one file count as one under "#pragma once".
  if (Footprint::isTaken())
    Footprint::note({DiskQuestion::Kind::LookUp, Path},
                    fmt::format("{} {} {} {}", Found.Failure.value(), Found.IsFolder,
                                Found.IsFile && Found.Names > 1 ? Found.Number : 0,
                                Found.IsFile ? realPath(Path) : ""));
  return Found;
}

void requireAtMost(uint64_t Bytes, uint64_t MostBytes) {
  if (Bytes > MostBytes)
    throw Error("it is larger than the limit of {}", byteSize(static_cast<double>(MostBytes)));
}

std::string readFile(const std::string &Path, uint64_t MostBytes) try {
  std::string Text = readRegularFile(Path, MostBytes);
  Footprint::note({DiskQuestion::Kind::ReadFile, Path, MostBytes}, Text);
  return Text;
} catch (const Error &Failure) {
  Footprint::note({DiskQuestion::Kind::ReadFile, Path, MostBytes}, Failure.what());
  throw;
}

std::optional<std::string> readIfAble(const std::string &Path, uint64_t MostBytes) try {
  return readFile(Path, MostBytes);
} catch (const Error &) {
  return std::nullopt;
}

std::string readStandardInput(uint64_t MostBytes) {
  return readAll(disk::getStdinHandle(), "-", MostBytes);
}

} // namespace kernlint
