#include "kernlint/Core/Error.h"
#include "kernlint/System/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

#include <filesystem>

namespace kernlint {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
  llvm::SmallString<128> Made;
  if (const std::error_code Failure = llvm::sys::fs::createUniqueDirectory("kernlint", Made))
    throw Error("cannot make a temporary folder: {}", Failure.message());
  Path = fs::absolute(Made.c_str());
  fs::permissions(Path, fs::perms::owner_all);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code Ignored;
  fs::remove_all(Path, Ignored);
}

} // namespace kernlint
