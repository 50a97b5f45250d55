// Work that Clang does in vain for a linter, and has no switch for. The linker sends its calls here
// (see lib/CMakeLists.txt). It cannot in a shared Clang, which gives the same results more slowly.
#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace kernlint {

struct Answers;

/// Clang declares all the overloads of a built-in again at each use of its name, and some have
/// hundreds; and at each expression it looks extensions up. While this exists, both are remembered.
class RememberedLookUps {
public:
  explicit RememberedLookUps(clang::Preprocessor &Lexer);
  RememberedLookUps(const RememberedLookUps &) = delete;
  ~RememberedLookUps();

private:
  Answers *Outer;
};

} // namespace kernlint
