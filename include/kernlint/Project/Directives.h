// Comments that speak to kernlint: suppressions as in clang-tidy, and launches.
#pragma once

#include "kernlint/Frontend/Program.h"

#include <functional>

namespace kernlint {

class Directives {
public:
  explicit Directives(const std::vector<Directive> &Comments);

  /// Whether a comment hides the rule at any of these places. That comment then counts as used.
  bool suppress(const std::string &Rule, const std::vector<SourceRange> &Places);
  /// For each suppression of a rule that `Ran`, if it hid nothing. Other tools' names and bare
  /// ones are left alone.
  std::vector<Finding> unused(const std::function<bool(const std::string &)> &Ran) const;
  /// The comment's range, and the name in it.
  std::vector<std::pair<SourceRange, std::string>> used() const;

  /// Leaves out, as faults, those that name an argument which the kernel does not have.
  std::vector<LaunchOptions> launchesOf(const KernelDeclaration &Declared);

  /// Comments that make no sense.
  std::vector<Finding> Faults;

private:
  struct Suppression {
    SourceRange Comment;
    /// "*" for a bare one.
    std::string Pattern;
    unsigned First = 0;
    unsigned Last = 0;
    bool Used = false;
  };
  struct Block {
    SourceRange Comment;
    std::vector<std::string> Patterns;
  };

  void readSuppressions(const Directive &Comment, std::vector<Block> &Open);
  void readLaunches(const Directive &Comment);
  void fault(const SourceRange &Range, std::string Message);
  void unmatched(const Block &Alone, const char *Is, const char *Lacks);

  std::vector<Suppression> Suppressions;
  std::multimap<std::string, std::pair<SourceRange, LaunchOptions>> Launches;
};

} // namespace kernlint
