#pragma once

#include "AstSourceMap.h"

#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseMap.h"

namespace kernlint {

/// The expressions and loops of one function, by the line and column that its IR gives them.
class FunctionIndex {
public:
  struct Entry {
    SourceMap::Role Is;
    const clang::Stmt *Node;
    bool Negated = false;
  };
  struct Place {
    clang::SourceLocation Location;
    llvm::SmallVector<Entry, 1> Entries;
    const clang::Expr *DoubleConstant = nullptr;
  };
  using PlacesByPosition = llvm::DenseMap<std::pair<unsigned, unsigned>, Place>;

  explicit FunctionIndex(const clang::FunctionDecl &Function);

  const Place *find(unsigned Line, unsigned Column) const;

private:
  PlacesByPosition Places;
};

} // namespace kernlint
