// Which points meet the conditions. Clang evaluates them.
#pragma once

#include "kernlint/Tune/Space.h"

#include <map>
#include <span>

namespace kernlint {

class Sieve {
public:
  /// `Arguments` are those that the user gave, which conditions may name.
  Sieve(const SearchSpace &Space, const std::map<std::string, std::string> &Arguments);

  /// Leaves those that meet the conditions which need no file. Throws `Error` on a bad one.
  void sift(std::vector<Point> &Points);

  /// The others, with the arguments pasted in.
  std::vector<Condition> NeedFile;

private:
  struct Test {
    Condition Subject;
    /// The axes that it names.
    std::vector<size_t> Axes;
    /// By the values of those.
    std::map<Setting, bool> Known;
  };

  static void learn(Test &Each, std::span<const Setting> Cases);

  const SearchSpace &Space;
  std::vector<Test> Tests;
};

} // namespace kernlint
