// Names in a syntax tree.
#pragma once

#include "kernlint/Frontend/Parse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

namespace kernlint {

/// Empty unless it calls a function that has no body.
inline llvm::StringRef builtinName(const clang::CallExpr &Call) {
  const clang::FunctionDecl *Callee = Call.getDirectCallee();
  return Callee && !Callee->getDefinition() && Callee->getIdentifier() ? Callee->getName() : "";
}

/// Null if there is none.
inline const clang::FunctionDecl *definitionOf(const std::string &Name, const ParsedFile &Parsed) {
  for (const clang::Decl *Each : Parsed.Declarations)
    if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(Each))
      if (Function->doesThisDeclarationHaveABody() && Function->getNameAsString() == Name)
        return Function;
  return nullptr;
}

/// "uint" or "float". A half counts as a float.
inline std::string numberName(clang::QualType Type, const clang::ASTContext &Context) {
  const uint64_t Bits = Context.getTypeSize(Type);
  if (!Type->isIntegerType())
    return Bits == 64 ? "double" : "float";
  const char *Name = Bits == 8 ? "char" : Bits == 16 ? "short" : Bits == 32 ? "int" : "long";
  return (Type->isUnsignedIntegerType() ? "u" : "") + std::string(Name);
}

} // namespace kernlint
