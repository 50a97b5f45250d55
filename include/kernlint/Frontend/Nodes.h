#pragma once

#include "clang/AST/Stmt.h"
#include "clang/AST/Type.h"

#include <algorithm>
#include <vector>

namespace kernlint {

enum class Siblings : uint8_t { InOrder, LastFirst };

/// Visits the nodes at and below `Root`, each before its parts.
template <Siblings Order = Siblings::InOrder>
void forEachNode(const clang::Stmt *Root, auto Visit) {
  for (llvm::SmallVector<const clang::Stmt *, 64> Pending = {Root}; !Pending.empty();) {
    const clang::Stmt *Next = Pending.pop_back_val();
    if (!Next)
      continue;
    Visit(Next);
    const size_t Before = Pending.size();
    for (const clang::Stmt *Part : Next->children())
      Pending.push_back(Part);
    if (Order == Siblings::InOrder)
      std::reverse(Pending.begin() + Before, Pending.end());
  }
}

template <typename Node> std::vector<const Node *> nodesIn(const clang::Stmt *Root) {
  std::vector<const Node *> Found;
  forEachNode(Root, [&](const clang::Stmt *Next) {
    if (const auto *Wanted = llvm::dyn_cast<Node>(Next))
      Found.push_back(Wanted);
  });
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
