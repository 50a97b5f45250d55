// Files as git has them.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace kernlint {

class Revision {
public:
  /// Of the checkout around the working folder. Throws `Error`.
  explicit Revision(const std::string &Name);

  /// Where a file of the revision would lie now. `Typed` is from the working folder if the revision
  /// has such a file, and otherwise from the top. Throws `Error`.
  std::string placeOf(const std::string &Typed) const;
  /// By real path: the files whose names are in these texts' directives, and so on from those.
  std::map<std::string, std::string> filesNamedIn(std::vector<std::string> Texts) const;
  std::string textOf(const std::string &Path) const;

private:
  std::string Name;
  std::string Top;
  /// By real path.
  std::map<std::string, std::string> Objects;
};

} // namespace kernlint
