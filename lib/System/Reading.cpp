#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Footprint.h"

#include "llvm/Support/FileSystem.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

namespace kernlint {
namespace {

namespace disk = llvm::sys::fs;

std::string readAll(std::istream &Source, uint64_t MostBytes, uint64_t Expected = 0) {
  requireAtMost(Expected, MostBytes);
  std::string Text;
  for (size_t Wanted = Expected + 1; Source; Wanted = size_t{1} << 16) {
    const size_t Had = Text.size();
    Text.resize(Had + Wanted);
    Text.resize(Had + Source.read(&Text[Had], static_cast<std::streamsize>(Wanted)).gcount());
    requireAtMost(Text.size(), MostBytes);
  }
  return Text;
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
  std::ifstream File(Path, std::ios::binary);
  if (!File)
    throw Error("cannot read '{}': {}", Path, std::strerror(errno));
  return readAll(File, MostBytes, Found.Bytes);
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

std::string readStandardInput(uint64_t MostBytes) { return readAll(std::cin, MostBytes); }

} // namespace kernlint
