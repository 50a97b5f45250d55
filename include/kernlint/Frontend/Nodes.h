#pragma once

#include "clang/AST/Stmt.h"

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

} // namespace kernlint
