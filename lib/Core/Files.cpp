#include "kernlint/Core/Files.h"

#include "kernlint/Core/Error.h"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

namespace kernlint {
namespace {

std::string readAll(const std::istream &Source) {
  std::ostringstream Text;
  Text << Source.rdbuf();
  return std::move(Text).str();
}

} // namespace

std::string readFile(const std::string &Path) {
  std::error_code Failure;
  if (!std::filesystem::is_regular_file(Path, Failure))
    throw Error("cannot read '{}': {}", Path, Failure ? Failure.message() : "not a regular file");
  const std::ifstream File(Path, std::ios::binary);
  if (!File)
    throw Error("cannot read '{}': {}", Path, std::strerror(errno));
  return readAll(File);
}

std::string readStandardInput() { return readAll(std::cin); }

} // namespace kernlint
