// Which variables start unset, as far as this build can tell.
#pragma once

#include <map>
#include <set>

namespace clang {
class Decl;
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace kernlint {

struct ParsedFile;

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
