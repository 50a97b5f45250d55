#include "kernlint/System/Files.h"
#include "kernlint/System/Footprint.h"

#include "llvm/Support/FileSystem.h"

#include <filesystem>

namespace kernlint {

namespace fs = std::filesystem;

std::string programFolder() {
  return fs::path(llvm::sys::fs::getMainExecutable("", nullptr)).parent_path();
}

std::string realPath(const std::string &Path) {
  std::error_code Failure;
  const fs::path Whole = fs::absolute(Path.empty() ? "." : Path);
  std::string Real = fs::weakly_canonical(Whole, Failure);
  if (Failure)
    Real = Whole.lexically_normal();
  Footprint::note({DiskQuestion::Kind::RealPath, Path}, Real);
  return Real;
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
