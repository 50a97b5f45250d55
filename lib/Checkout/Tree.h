// The files of a checkout, nearest first. docs/configuration.md states the budgets.
#pragma once

#include "kernlint/Host/Strings.h"

#include <optional>

namespace kernlint {

/// Links and hidden entries are left out, so nothing outside the checkout is reached.
class Tree {
public:
  struct File {
    std::string Path;
    FileKind Is = FileKind::Other;
    /// Steps up and down from the folder of the kernel file.
    unsigned Distance = 0;
    std::optional<std::string> Text;
  };

  /// From the real path of a folder.
  explicit Tree(const std::string &Start);

  /// Empty for a file that cannot be read, or is past the budget.
  const std::string &textOf(File &Source);
  bool holds(const std::string &Path) const;

  /// All paths are real ones.
  std::string Top;
  std::vector<std::string> Folders;
  std::vector<File> Sources;

private:
  uint64_t BytesLeft;
};

} // namespace kernlint
