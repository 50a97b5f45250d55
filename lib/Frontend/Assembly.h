#pragma once

#include <cstdint>

namespace clang {
class Token;
} // namespace clang

namespace kernlint {

/// Rewrites the strings of inline assembly as they pass to the parser, since spir64 knows no
/// vendor's registers. Only what is read and written is kept, and whether it may be a barrier.
class AssemblyFilter {
public:
  void pass(clang::Token &Next);

private:
  enum class Part : uint8_t { Outside, Template, Outputs, Inputs, Clobbers };
  Part In = Part::Outside;
  unsigned Depth = 0;
};

} // namespace kernlint
