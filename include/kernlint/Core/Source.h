#pragma once

#include <compare>
#include <string>
#include <vector>

namespace kernlint {

/// Lines and columns start at 1, columns count code points, and the end is exclusive.
struct SourceRange {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned EndLine = 0;
  unsigned EndColumn = 0;

  std::strong_ordering operator<=>(const SourceRange &) const = default;
};

/// A piece of the author's code. Code from a macro is placed where the macro is used.
struct Site {
  SourceRange Range;
  std::string Text;
  /// For code in a helper: the calls that lead to it, innermost first.
  std::vector<SourceRange> Calls;
};

} // namespace kernlint
