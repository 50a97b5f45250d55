#pragma once

#include "clang/AST/Stmt.h"
#include "clang/AST/Type.h"

#include <algorithm>
#include <vector>

namespace kernlint {

/// The nodes of this class at and below `Root`, in source order.
template <typename Node> std::vector<const Node *> nodesIn(const clang::Stmt *Root) {
  std::vector<const Node *> Found;
  for (std::vector<const clang::Stmt *> Pending = {Root}; !Pending.empty();) {
    const clang::Stmt *Next = Pending.back();
    Pending.pop_back();
    if (!Next)
      continue;
    if (const auto *Wanted = llvm::dyn_cast<Node>(Next))
      Found.push_back(Wanted);
    const auto Before = std::ssize(Pending);
    llvm::append_range(Pending, Next->children());
    std::reverse(Pending.begin() + Before, Pending.end());
  }
  return Found;
}

/// "uint4", whatever it is called in the source.
inline std::string vectorName(clang::QualType Type) {
  const auto *Vector = Type->castAs<clang::VectorType>();
  const std::string Element = Vector->getElementType().getCanonicalType().getAsString();
  return (Element.starts_with("unsigned ") ? 'u' + Element.substr(Element.find(' ') + 1)
                                           : Element) +
         std::to_string(Vector->getNumElements());
}

} // namespace kernlint
