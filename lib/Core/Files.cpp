#include "kernlint/Core/Files.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <unistd.h>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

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

bool put(const fs::path &Path, const std::string &Text) {
  std::ofstream File(Path, std::ios::binary);
  File << Text;
  File.close();
  return File.good();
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
  if (fs::is_other(Old)) {
    if (!put(Path, Text))
      throw Error("cannot write '{}': {}", Path, std::strerror(errno));
    return;
  }
  const fs::path Real = realPath(Path);
  const fs::path Draft = Real.parent_path() / fmt::format(".kernlint-{}", getpid());
  Failure.clear();
  if ((fs::exists(Old) && access(Real.c_str(), W_OK) != 0) || !put(Draft, Text))
    Failure.assign(errno, std::generic_category());
  if (!Failure && fs::exists(Old))
    fs::permissions(Draft, Old.permissions(), Failure);
  if (!Failure)
    fs::rename(Draft, Real, Failure);
  if (Failure) {
    unlink(Draft.c_str());
    throw Error("cannot write '{}': {}", Path, Failure.message());
  }
}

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
