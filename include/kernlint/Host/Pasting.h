// Traces a text that a host pasted together back to the files that it came from.
#pragma once

#include "kernlint/Core/SourceFile.h"

#include <deque>
#include <string_view>
#include <unordered_map>

namespace kernlint {

class PasteTracer {
public:
  /// Kernel files, and hosts whose strings may hold code.
  explicit PasteTracer(std::vector<SourceFile> Candidates);
  PasteTracer(const PasteTracer &) = delete;

  /// It goes by tokens, since hosts drop comments, join lines and fill in blanks. What is found in
  /// no file is placed in `Name`. The result is named after the file with its last piece.
  SourceFile trace(const std::string &Text, const std::string &Name) const;

  /// The path of a file with exactly this text; empty if there is none.
  std::string fileWith(const std::string &Text) const;

private:
  /// A file, or a run of strings in one.
  struct Piece {
    SourceFile Code;
    size_t File = 0;
    size_t First = 0;
    size_t End = 0;
  };
  class Tracing;

  std::vector<SourceFile> Files;
  std::deque<Piece> Pieces;
  /// Of all the pieces, in order.
  std::vector<std::string_view> Tokens;
  /// Where each short run of tokens starts, by its hash.
  std::unordered_map<size_t, std::vector<size_t>> Places;
};

} // namespace kernlint
