#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kernlint {

/// Patterns with the syntax of .gitignore.
class Patterns {
public:
  /// `Folder` is the absolute path that the pattern is relative to.
  void add(const std::string &Pattern, const std::filesystem::path &Folder);
  void addGitignoreOf(const std::filesystem::path &Folder);

  /// Whether the last pattern that fits this absolute path is not a negated one.
  bool match(const std::filesystem::path &Path, bool IsFolder) const;
  /// The same for a file, or for any folder that it lies in.
  bool cover(const std::filesystem::path &File) const;
  bool empty() const { return Rules.empty(); }

private:
  struct Rule {
    std::filesystem::path Folder;
    std::vector<std::string> Parts;
    bool Negated = false;
    bool FoldersOnly = false;
  };
  std::vector<Rule> Rules;
};

} // namespace kernlint
