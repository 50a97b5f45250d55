#pragma once

#include "kernlint/Core/Misuses.h"

#include <map>

namespace clang {
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace kernlint {

struct ParsedFile;

/// Finds what only the syntax tree shows, since the IR has lost the commas and the variables.
class MisuseFinder {
public:
  explicit MisuseFinder(const ParsedFile &Parsed) : Parsed(Parsed) {}

  /// In the kernel, and in the functions that it calls.
  WrittenMisuses in(const clang::FunctionDecl &Kernel);

private:
  struct Body {
    WrittenMisuses Found;
    std::vector<const clang::FunctionDecl *> Helpers;
  };
  Body read(const clang::FunctionDecl &Function) const;

  const ParsedFile &Parsed;
  std::map<const clang::FunctionDecl *, Body> Known;
};

/// Whether it is a private variable with no initialiser.
bool startsUnset(const clang::VarDecl &Variable);

/// Whether code that this build lacks may set it: an #if arm, a statement that a host splices in,
/// or a guessed function that may really be a macro.
bool maySetUnseen(const clang::VarDecl &Variable, const ParsedFile &Parsed);

} // namespace kernlint
