#pragma once

#include "Editor.h"

namespace kernlint {

/// An integer expression as a sum of products. Variables that never change are seen through, and
/// any other part is a factor that equals only itself.
class Sum {
public:
  /// A variable's declaration, or an expression; null stands for get_global_id(0).
  using Factor = const void *;
  static constexpr Factor FirstId = nullptr;

  Sum(int64_t Constant = 0);
  Sum(const Editor &Source, const clang::Expr *Value);
  static Sum of(Factor Alone);

  Sum operator+(const Sum &Other) const;
  Sum operator-(const Sum &Other) const { return *this + Other * -1; }
  Sum operator*(const Sum &Other) const;
  bool operator==(const Sum &) const = default;

  int64_t constantPart() const;
  bool isMultipleOf(int64_t Divisor) const;
  /// It is made of constants and of parameters that never change.
  bool isFixed(const Editor &Source) const;

private:
  std::map<std::vector<Factor>, int64_t> Terms;
};

/// The dimension that a call of this work-item function asks about; empty for any other node.
std::optional<int64_t> dimensionAsked(const clang::Stmt *Node, Query Asked,
                                      const clang::ASTContext &Context);

} // namespace kernlint
