// Puts probes into the bodies of functions.
#pragma once

#include "Survey.h"
#include "Tokens.h"
#include "kernlint/Frontend/Locator.h"

#include <set>

namespace kernlint {

class Rewriter {
public:
  Rewriter(Instrumented &Result, Tokens &Text, const Locator &Places, const Survey &Reached,
           const std::vector<SourceRange> &Numbers);

  /// Returns the declarations that the body needs at its start.
  std::string rewriteBody(const clang::FunctionDecl &Function);

  /// What has to follow the prelude for the probes so far.
  std::set<std::string> Helpers;

private:
  // Statements and conditions.
  void visit(const clang::Stmt *Node);
  size_t labelOf(const clang::GotoStmt &Jump) const;
  bool jumpsBack(const clang::GotoStmt &Jump) const;
  void visitBlock(const clang::CompoundStmt &Block);
  void visitChildren(const clang::Stmt &Node);
  void visitLoop(const clang::Stmt &Loop, const clang::Expr *Test);
  void visitCondition(const clang::Expr &Test);
  void visitExpression(const clang::Expr &Value);

  // Memory, in RewriteAccesses.cpp.
  std::optional<unsigned> probeAccess(const clang::Expr &Place, std::vector<AccessKind> Does);
  void probeValue(const clang::Expr &Stored, unsigned Store);
  void announce(const clang::Expr &Place);
  std::string openAccess(Probe Described, clang::QualType Pointee, const clang::Expr &Address,
                         int64_t Bytes, int64_t Step);
  int objectOf(const clang::Expr &Address);
  unsigned objectFor(const clang::VarDecl &Variable);

  // Calls, in RewriteCalls.cpp.
  void visitCall(const clang::CallExpr &Call);
  /// What it points to before any implicit conversion.
  clang::QualType writtenPointee(const clang::Expr &Pointer) const;
  void probePointee(const clang::CallExpr &Call, const clang::Expr &Pointer, AccessKind Does,
                    bool Atomic);
  void probeVectorFunction(const clang::CallExpr &Call, const Builtin &Called);
  void probeMeeting(const clang::CallExpr &Call, const Builtin &Called);
  void guardCopy(const clang::CallExpr &Call);
  void guardPixel(const clang::CallExpr &Call, const Builtin &Called);
  void addArguments(const clang::CallExpr &Call, const std::string &First);

  // What a device may lack, in RewriteFeatures.cpp.
  void passHalves(const clang::CallExpr &Call, const Builtin &Called);
  std::string castOfHalves(clang::QualType Held, const Builtin &Called) const;
  void standInForCollective(const clang::CallExpr &Call, const Builtin &Called);
  void standInForDotProduct(const clang::CallExpr &Call, const std::string &Body);
  size_t calleeOf(const clang::CallExpr &Call) const {
    return Text.indexOf(Call.getCallee()->IgnoreParenImpCasts()->getBeginLoc());
  }

  /// Adds a probe, and returns the first arguments of a call that records with it.
  std::string add(Probe Described);
  int64_t sizeOf(clang::QualType Type) const {
    return Context.getTypeSizeInChars(Type).getQuantity();
  }
  std::string spell(clang::QualType Type) const {
    return Type.getAsString(Context.getPrintingPolicy());
  }

  Instrumented &Result;
  Tokens &Text;
  const Locator &Places;
  const Survey &Reached;
  const std::vector<SourceRange> &Numbers;
  const clang::ASTContext &Context;
  llvm::DenseMap<const clang::Decl *, unsigned> Objects;
  llvm::DenseSet<const clang::Expr *> Announced;
  /// An expression that differs for each trip of the loops around here, and each path of calls.
  /// Lanes that have the same are executing together.
  std::string Where;
  unsigned Loops = 0;
  /// The token of each label that a goto jumps back to, and that of the last such goto.
  std::map<size_t, size_t> GotoLoops;
  unsigned Calls = 0;
};

} // namespace kernlint
