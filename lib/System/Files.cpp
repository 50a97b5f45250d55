#include "kernlint/System/Files.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace kernlint {
namespace {

namespace fs = std::filesystem;
namespace disk = llvm::sys::fs;

std::string readAll(std::istream &Source, uint64_t MostBytes) {
  std::string Text;
  std::string Chunk(size_t{1} << 16, '\0');
  while (Source.read(Chunk.data(), std::ssize(Chunk)).gcount() > 0) {
    Text.append(Chunk, 0, Source.gcount());
    if (Text.size() > MostBytes)
      throw Error("it is larger than the limit of {}", byteSize(static_cast<double>(MostBytes)));
  }
  return Text;
}

std::error_code put(int File, const std::string &Text) {
  llvm::raw_fd_ostream Out(File, /*shouldClose=*/true);
  Out << Text;
  Out.close();
  const std::error_code Failure = Out.error();
  Out.clear_error();
  return Failure;
}

std::error_code replace(const fs::path &Real, const fs::file_status &Old, const std::string &Text) {
  int File = -1;
  llvm::SmallString<128> Draft;
  std::error_code Failure =
      fs::exists(Old) ? disk::access(Real.native(), disk::AccessMode::Write) : std::error_code();
  if (Failure || (Failure = disk::createUniqueFile(
                      (Real.parent_path() / ".kernlint-%%%%%%%%").native(), File, Draft)))
    return Failure;
  Failure = put(File, Text);
  if (!Failure && fs::exists(Old))
    fs::permissions(Draft.c_str(), Old.permissions(), Failure);
  if (Failure || (Failure = disk::rename(Draft, Real.native())))
    std::remove(Draft.c_str());
  return Failure;
}

} // namespace

std::string readFile(const std::string &Path, uint64_t MostBytes) {
  std::error_code Failure;
  if (!fs::is_regular_file(Path, Failure))
    throw Error("cannot read '{}': {}", Path, Failure ? Failure.message() : "not a regular file");
  std::ifstream File(Path, std::ios::binary);
  if (!File)
    throw Error("cannot read '{}': {}", Path, std::strerror(errno));
  return readAll(File, MostBytes);
}

std::string readStandardInput(uint64_t MostBytes) { return readAll(std::cin, MostBytes); }

void writeFile(const std::string &Path, const std::string &Text) {
  std::error_code Failure;
  const fs::file_status Old = fs::status(Path, Failure);
  // A device or a pipe cannot be replaced.
  if (int File = -1; !fs::is_other(Old))
    Failure = replace(realPath(Path), Old, Text);
  else if (!(Failure = disk::openFileForWrite(Path, File)))
    Failure = put(File, Text);
  if (Failure)
    throw Error("cannot write '{}': {}", Path, Failure.message());
}

bool canWrite(const std::string &Path) {
  return disk::can_write(fs::path(realPath(Path)).parent_path().native()) &&
         !disk::is_directory(Path);
}

TemporaryFolder::TemporaryFolder() {
  llvm::SmallString<128> Made;
  if (const std::error_code Failure = disk::createUniqueDirectory("kernlint", Made))
    throw Error("cannot make a temporary folder: {}", Failure.message());
  Path = fs::absolute(Made.c_str());
  fs::permissions(Path, fs::perms::owner_all);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code Ignored;
  fs::remove_all(Path, Ignored);
}

std::string programFolder() { return fs::path(disk::getMainExecutable("", nullptr)).parent_path(); }

std::string realPath(const std::string &Path) {
  std::error_code Failure;
  const fs::path Whole = fs::absolute(Path.empty() ? "." : Path);
  const fs::path Real = fs::weakly_canonical(Whole, Failure);
  return Failure ? Whole.lexically_normal() : Real;
}

std::string checkoutOf(const std::string &Folder) {
  std::error_code Failure;
  for (fs::path Above = Folder; Above.has_relative_path(); Above = Above.parent_path())
    if (fs::exists(Above / ".git", Failure))
      return Above;
  return "";
}

std::string shortPath(const std::string &Path) {
  const fs::path Whole = fs::absolute(Path).lexically_normal();
  const std::string Relative = Whole.lexically_relative(fs::current_path());
  return Relative.size() < Whole.native().size() ? Relative : Whole.native();
}

} // namespace kernlint
