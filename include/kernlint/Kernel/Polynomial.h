#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <optional>

namespace kernlint {

/// A sum of products of numbered symbols. Coefficients wrap, as the kernel's own arithmetic does.
class Polynomial {
public:
  struct Term {
    int64_t Coefficient = 0;
    /// Sorted, with repeats for powers.
    llvm::SmallVector<unsigned, 3> Symbols;

    bool operator==(const Term &) const = default;
  };

  static Polynomial constant(int64_t Value);
  static Polynomial symbol(unsigned Symbol);

  Polynomial operator+(const Polynomial &Other) const;
  Polynomial operator-(const Polynomial &Other) const { return *this + Other * constant(-1); }
  Polynomial operator*(const Polynomial &Other) const;
  bool operator==(const Polynomial &) const = default;

  /// The derivative with respect to symbols that all move together.
  Polynomial derivative(llvm::function_ref<bool(unsigned)> Moves) const;
  bool mentions(llvm::function_ref<bool(unsigned)> Wanted) const;
  std::optional<int64_t> asConstant() const;
  std::optional<unsigned> asSymbol() const;
  int64_t constantTerm() const;
  /// Empty if a symbol has no value.
  std::optional<int64_t>
  evaluate(llvm::function_ref<std::optional<int64_t>(unsigned)> ValueOf) const;
  llvm::ArrayRef<Term> terms() const { return Terms; }

private:
  void add(const Term &Added);

  /// Sorted by their symbols, and never zero.
  llvm::SmallVector<Term, 1> Terms;
};

} // namespace kernlint
