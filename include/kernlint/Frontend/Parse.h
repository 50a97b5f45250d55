#pragma once

#include "kernlint/Frontend/FpgaDialect.h"
#include "kernlint/Frontend/Locator.h"
#include "kernlint/Frontend/Program.h"

#include <functional>

namespace clang {
class CompilerInstance;
class Decl;
class Token;
} // namespace clang

namespace kernlint {

/// An error, as recovery needs it.
struct Clue {
  unsigned Id = 0;
  /// The first thing that the message names.
  std::string Subject;
  clang::SourceLocation At;
};

/// What the preprocessor came across.
struct Sightings {
  /// Macros that a condition asked for while they were undefined, in order.
  std::vector<std::string> Untested;
  std::vector<clang::SourceRange> Skipped;
  /// Uses of macros that are empty in this build: those that take arguments, and a host's.
  std::vector<clang::SourceRange> Discarded;
  std::vector<clang::SourceRange> Splices;
  /// Comments that speak to kernlint.
  std::vector<clang::SourceRange> Directives;
  std::vector<std::string> Includes;
  uint64_t Tokens = 0;
};

/// A file's AST, with the compiler that owns it. Input past a limit ends the process through
/// LLVM's fatal error handler, since Clang cannot be stopped any other way.
struct ParsedFile {
  using TokenWatcher = std::function<void(const clang::Token &, const clang::Preprocessor &)>;

  ParsedFile(const SourceFile &File, const BuildOptions &Options, const TokenWatcher &OnToken = {});
  ~ParsedFile();

  /// The first few.
  std::vector<CompilerMessage> Errors;
  std::vector<Clue> Clues;
  Sightings Seen;
  std::vector<LoopPragma> Pragmas;
  /// Top-level declarations, in source order.
  std::vector<clang::Decl *> Declarations;
  std::unique_ptr<clang::CompilerInstance> Compiler;
  std::optional<Locator> Places;
};

} // namespace kernlint
