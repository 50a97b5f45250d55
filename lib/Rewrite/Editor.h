// One kernel's tree and text, and the edits that a fix makes to it.
#pragma once

#include "OtherBuilds.h"
#include "kernlint/Frontend/Nodes.h"
#include "kernlint/Frontend/Parse.h"
#include "kernlint/Language/Builtins.h"

#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"
#include "clang/AST/Stmt.h"

#include <fmt/format.h>

namespace kernlint {

/// Thrown where a precondition does not hold. The finding then keeps only its help.
struct Unfixable {};

inline void require(bool Holds) {
  if (!Holds)
    throw Unfixable();
}

template <typename Node> Node *required(Node *Found) {
  require(Found != nullptr);
  return Found;
}

/// Null unless the expression is just a variable.
const clang::VarDecl *variableIn(const clang::Expr *Value);
const Builtin &calleeOf(const clang::CallExpr &Call);
/// Whether it is `&`; the node may be null.
bool takesAddress(const clang::Stmt *Node);
bool isLoop(const clang::Stmt *Node);
/// Whether anything of this name is declared in the statement.
bool declares(const clang::Stmt *Node, llvm::StringRef Name);

class Editor {
public:
  Editor(const ParsedFile &Parsed, const SourceFile &File, const KernelFacts &Facts,
         std::unique_ptr<const OtherBuilds> &Builds);

  const KernelFacts &Facts;
  const clang::FunctionDecl &Kernel;
  const clang::ASTContext &Context;

  /// In the kernel and in its helpers.
  template <typename Node> std::vector<const Node *> all() const {
    std::vector<const Node *> Found;
    for (const clang::FunctionDecl *Each : Functions)
      llvm::append_range(Found, nodesIn<Node>(Each->getBody()));
    return Found;
  }
  /// The outermost one that the analysis would place here.
  template <typename Node> const Node *at(const SourceRange &Range) const {
    for (const Node *Each : all<Node>())
      if (rangeOf(Each->getSourceRange()) == Range)
        return Each;
    throw Unfixable();
  }
  SourceRange rangeOf(clang::SourceRange Tokens) const { return Parsed.Places->range(Tokens); }

  const clang::Stmt *parentOf(const clang::Stmt *Node) const { return Parents.lookup(Node); }
  /// The node, and all that it lies in, from the inside out.
  std::vector<const clang::Stmt *> pathFrom(const clang::Stmt *Node) const;
  /// The nearest of those that stands directly in a block.
  const clang::Stmt *statementOf(const clang::Stmt *Node) const;
  std::vector<const clang::DeclRefExpr *> usesOf(const clang::VarDecl *Variable) const;
  /// Whether the value of this lvalue is taken, and nothing else is done with it.
  bool isRead(const clang::Expr *Place) const;
  /// Whether the address of this lvalue, or of a member of it, is taken.
  bool isAddressed(const clang::Expr *Place) const;
  /// Whether anything but its initialiser may set it.
  bool changes(const clang::VarDecl *Variable) const;
  /// Whether a pointer to it may exist.
  bool hasAddressTaken(const clang::VarDecl *Variable) const;
  bool inKernel(const clang::Stmt *Node) const { return pathFrom(Node).back() == Kernel.getBody(); }
  /// Whether another function calls this kernel, or it is declared twice.
  bool hasOtherUsers() const;

  /// All that follows refuses code in a macro's body, or in another file.
  std::string textOf(clang::SourceRange Tokens) const;
  void replace(clang::SourceRange Tokens, std::string Text);
  void before(clang::SourceRange Tokens, std::string Text);
  void after(clang::SourceRange Tokens, std::string Text);
  /// Appends an operator, and brackets the operand if it binds no tighter than that.
  void extend(const clang::Expr *Operand, const std::string &Tail);
  /// On a line of its own, if the neighbour has one.
  void lineBefore(const clang::Stmt *Neighbour, const std::string &Text);
  void lineAfter(const clang::Stmt *Neighbour, const std::string &Text);
  void erase(const clang::Stmt *Statement);
  /// Puts the block's statements in a new one, under `Opening`, whose first line starts it.
  void wrap(const clang::CompoundStmt *Block, const std::vector<std::string> &Opening);
  /// A name that means nothing yet in the kernel.
  std::string freshName(const std::string &Wanted);

  /// A fix needs the kernel to be the same in every #if arm, unless it says that it rests on less:
  /// only on how these variables are used.
  void restsOnlyOn(std::vector<const clang::VarDecl *> Variables) {
    RestsOn = std::move(Variables);
  }

  /// These two also refuse what another build, or a name in the kernel, would make wrong.
  Fix safe(std::string Title);
  Fix unsafe(std::string Title, std::string Caution, LaunchChange Relaunch = {});

private:
  std::pair<size_t, size_t> bytesOf(clang::SourceRange Tokens) const;
  /// With its semicolon.
  std::pair<size_t, size_t> bytesOf(const clang::Stmt *Statement) const;
  /// The white space before this byte, if nothing else is on its line before it.
  std::optional<llvm::StringRef> indentAt(size_t Offset) const;
  void edit(size_t From, size_t To, std::string Text);
  /// They are read only once a fix gets as far as to ask.
  const OtherBuilds &builds() const;
  bool holdsInEveryBuild() const;
  bool isLocalName(llvm::StringRef Name) const;
  bool usesShadowedBuiltin(llvm::StringRef Code) const;

  const ParsedFile &Parsed;
  std::unique_ptr<const OtherBuilds> &Builds;
  const SourceFile &File;
  const llvm::StringRef Text;
  const std::string LineEnd;
  std::vector<const clang::FunctionDecl *> Functions;
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Parents;
  llvm::DenseMap<const clang::Decl *, std::vector<const clang::DeclRefExpr *>> Uses;
  std::vector<std::string> NewNames;
  std::vector<Edit> Edits;
  std::optional<std::vector<const clang::VarDecl *>> RestsOn;
};

} // namespace kernlint
