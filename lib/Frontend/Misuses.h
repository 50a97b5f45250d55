#pragma once

#include "kernlint/Core/Misuses.h"

#include <map>

namespace clang {
class FunctionDecl;
class VarDecl;
} // namespace clang

#include <set>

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

/// Code that this build lacks: an #if arm, a statement that a host splices in, or a guessed
/// function that may really be a macro.
class UnseenCode {
public:
  explicit UnseenCode(const ParsedFile &Parsed) : Parsed(Parsed) {}

  bool maySet(const clang::VarDecl &Variable);

private:
  bool isBlind(const clang::FunctionDecl &Callee);

  const ParsedFile &Parsed;
  std::set<const clang::FunctionDecl *> Read;
  std::map<const clang::FunctionDecl *, bool> Blind;
  std::map<const clang::Decl *, bool> Answers;
};

} // namespace kernlint
