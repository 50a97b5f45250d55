#pragma once

#include "FpgaDialect.h"
#include "Locator.h"
#include "kernlint/Frontend/Program.h"

namespace clang {
class CompilerInstance;
class Decl;
} // namespace clang

namespace kernlint {

/// A file's AST, with the compiler that owns it.
struct ParsedFile {
  ParsedFile(const SourceFile &File, const BuildOptions &Options);
  ~ParsedFile();

  std::vector<CompilerMessage> Errors;
  std::vector<LoopPragma> Pragmas;
  /// Top-level declarations, in source order.
  std::vector<clang::Decl *> Declarations;
  std::unique_ptr<clang::CompilerInstance> Compiler;
  std::optional<Locator> Places;
};

} // namespace kernlint
