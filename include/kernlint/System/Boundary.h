// A checkout may be a stranger's, and its includes, links and configuration can name any file on
// the machine. This says which files may be quoted and edited.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kernlint {

/// Whether the path is the root or lies under it, outside any .git folder. Links are not followed.
bool isBelow(const std::filesystem::path &Path, const std::filesystem::path &Root);

/// The checkout around the working folder, and what the user has named besides.
class Boundary {
public:
  /// Where there is no git checkout, the working folder stands for one.
  Boundary();

  /// A file or a folder with all below it, unless a link in the checkout chose where it lies.
  void admit(const std::string &Path);
  /// Likewise the git checkout that holds this path, or else its folder.
  void admitAround(const std::string &Path);

  /// Goes by where links lead. What is in a .git folder, such as a token, is never inside.
  bool holds(const std::string &Path) const;
  const std::vector<std::string> &roots() const { return Roots; }

private:
  void add(const std::string &Root);

  std::vector<std::string> Roots;
};

/// Throws `Error` if the path seems to be in the checkout, and a link takes it outside.
void refuseLinkOut(const std::string &Path);

} // namespace kernlint
