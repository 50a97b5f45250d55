// A file after preprocessing, as tokens that can be edited by the AST's locations. Macros and
// includes are gone, so every expression has text of its own.
#pragma once

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"

#include <string>
#include <vector>

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace kernlint {

class Tokens {
public:
  /// Takes the next token that the parser sees.
  void add(const clang::Token &Next, const clang::Preprocessor &Lexer);

  size_t indexOf(clang::SourceLocation At) const;
  const std::string &textAt(size_t Index) const { return All[Index].Text; }

  /// Text that is added later lies closer to the tokens, so a walk from the root nests properly.
  void wrap(clang::SourceRange Range, const std::string &Before, const std::string &After);
  void prepend(size_t Index, const std::string &Text) { All[Index].Before += Text; }
  void append(size_t Index, const std::string &Text) { All[Index].After.insert(0, Text); }
  void replace(size_t Index, std::string Text) { All[Index].Text = std::move(Text); }

  /// The first token of the top-level declaration around this one.
  size_t startOfDeclaration(size_t Index) const;
  /// The first of the attributes just before this token, or the token itself.
  size_t startOfAttributes(size_t Index) const;
  void erase(size_t First, size_t Last);

  /// Turns `__builtin_astype(x, T)` back into `as_T(x)`. Call it once all tokens are in.
  void restoreReinterpretations();
  /// Spells `as_half4(x)` and `1.0h` in ways that need no more than the type. Returns whether the
  /// text has any halves.
  bool respellHalves();
  std::string render(bool WithLoopHints) const;

private:
  struct Entry {
    std::string Text;
    std::string Before;
    std::string After;
    bool IsLoopHint = false;
  };

  size_t closerOf(size_t Open) const;

  std::vector<Entry> All;
  /// By token: the round brackets that are open after it.
  std::vector<int> Depths;
  llvm::DenseMap<clang::SourceLocation, size_t> Indices;
  /// Where the built-in constant is named that the last token came from, if it did.
  clang::SourceLocation LastConstant;
};

} // namespace kernlint
