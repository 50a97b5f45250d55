#include "kernlint/System/Boundary.h"

#include "kernlint/Core/Error.h"
#include "kernlint/System/Files.h"

#include <algorithm>
#include <filesystem>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

/// Empty at the top of the file system, which is nobody's checkout.
std::string treeAround(const fs::path &Folder) {
  const std::string Top = checkoutOf(Folder);
  return Top.empty() && Folder.has_relative_path() ? Folder.native() : Top;
}

bool linksOut(const std::string &Path) {
  const fs::path Here = fs::current_path();
  const fs::path Whole = fs::absolute(Path);
  const std::string Top = treeAround(Here);
  // With no git to say that it is the checkout's, a link to a folder is the user's own.
  const fs::path Seeming =
      checkoutOf(Here).empty() ? realPath(Whole.parent_path()) / Whole.filename() : Whole;
  return isBelow(Seeming.lexically_normal(), Top) && !isBelow(realPath(Path), Top);
}

} // namespace

bool isBelow(const fs::path &Path, const fs::path &Root) {
  const auto [RestOfRoot, Rest] = std::ranges::mismatch(Root, Path);
  return !Root.empty() && RestOfRoot == Root.end() &&
         std::find(Rest, Path.end(), ".git") == Path.end();
}

Boundary::Boundary() : Roots{treeAround(fs::current_path())} {}

/// Naming files of the checkout leaves it as it is, and so the keys of their results.
void Boundary::add(const std::string &Root) {
  if (std::ranges::none_of(Roots, [&](const std::string &Known) { return isBelow(Root, Known); }))
    Roots.push_back(Root);
}

void Boundary::admit(const std::string &Path) {
  if (const fs::path Real = realPath(Path); !linksOut(Path))
    add(Real.has_filename() ? Real : Real.parent_path());
}

void Boundary::admitAround(const std::string &Path) {
  std::error_code Failure;
  if (linksOut(Path))
    return;
  const bool IsFolder = fs::is_directory(Path, Failure);
  add(treeAround(realPath(IsFolder ? Path : fs::path(Path).parent_path().native())));
  if (!fs::is_symlink(Path, Failure))
    admit(Path);
}

bool Boundary::holds(const std::string &Path) const {
  const fs::path Real = realPath(Path);
  return std::ranges::any_of(Roots, [&](const std::string &Root) { return isBelow(Real, Root); });
}

void refuseLinkOut(const std::string &Path) {
  if (linksOut(Path))
    throw Error("'{}' is a link that leads outside the checkout; if that is meant, name its target",
                Path);
}

} // namespace kernlint
