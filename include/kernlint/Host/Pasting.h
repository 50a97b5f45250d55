// Traces a text that a host pasted together back to the files that it came from.
#pragma once

#include "kernlint/Core/SourceFile.h"

#include <string_view>
#include <unordered_map>

namespace kernlint {

class PasteTracer {
public:
  explicit PasteTracer(std::vector<SourceFile> Candidates);
  PasteTracer(const PasteTracer &) = delete;

  /// It goes by whole lines, since hosts drop some and fill in others. What is found in no file
  /// is placed in `Name`. The result is named after the file with its last long piece.
  SourceFile trace(const std::string &Text, const std::string &Name) const;

private:
  struct Line {
    /// Without the white space around it, and never empty.
    std::string_view Text;
    size_t File = 0;
  };
  static void addLines(std::vector<Line> &To, std::string_view Text, size_t File);

  std::vector<SourceFile> Files;
  std::vector<Line> Lines;
  std::unordered_multimap<std::string_view, size_t> Places;
};

} // namespace kernlint
