// Intel's FPGA extensions. Clang drops their attributes and pragmas, and rejects channels.
#pragma once

#include "kernlint/Core/Declarations.h"

#include "clang/Basic/SourceLocation.h"

namespace clang {
class FunctionDecl;
class Preprocessor;
class Token;
} // namespace clang

namespace kernlint {

class Locator;

struct LoopPragma {
  /// Such as "ii 2".
  std::string Text;
  /// The first token after it.
  clang::SourceLocation Loop;
};

/// Call before parsing. `Pragmas` must outlive the parse.
void acceptFpgaDialect(clang::Preprocessor &Lexer, std::vector<LoopPragma> &Pragmas);

/// Call with each token that the parser sees.
void placePragmas(std::vector<LoopPragma> &Pragmas, const clang::Token &Next);

void readFpgaAttributes(const clang::FunctionDecl &Function, const Locator &Places,
                        KernelDeclaration &Declared);

} // namespace kernlint
