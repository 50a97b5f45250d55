// Stops input that would take Clang too long, or too deep. docs/usage.md states the figures.
#pragma once

#include "clang/Basic/TokenKinds.h"

#include <cstdint>
#include <string>
#include <vector>

namespace kernlint {

/// Does not return.
[[noreturn]] void refuse(const std::string &Reason);

class Limits {
public:
  void countToken(clang::tok::TokenKind Kind);
  void countExpansion(size_t Tokens);
  void countInclude();

private:
  struct Level {
    /// Operators that enclose this bracket, and those so far that enclose the next token.
    uint32_t Outside = 0;
    uint32_t Depth = 0;
    bool Braces = true;
  };
  std::vector<Level> Open = {{}};
  uint64_t Tokens = 0;
  uint64_t Expanded = 0;
  uint64_t Includes = 0;
};

} // namespace kernlint
