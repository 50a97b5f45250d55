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

/// A file's AST, with the compiler that owns it.
struct ParsedFile {
  using TokenWatcher = std::function<void(const clang::Token &, const clang::Preprocessor &)>;

  ParsedFile(const SourceFile &File, const BuildOptions &Options, const TokenWatcher &OnToken = {});
  ~ParsedFile();

  std::vector<CompilerMessage> Errors;
  std::vector<LoopPragma> Pragmas;
  /// Top-level declarations, in source order.
  std::vector<clang::Decl *> Declarations;
  std::unique_ptr<clang::CompilerInstance> Compiler;
  std::optional<Locator> Places;
};

} // namespace kernlint
