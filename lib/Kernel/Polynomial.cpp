#include "kernlint/Kernel/Polynomial.h"

#include "llvm/ADT/STLExtras.h"

namespace kernlint {

Polynomial Polynomial::constant(int64_t Value) {
  Polynomial Result;
  Result.add({Value, {}});
  return Result;
}

Polynomial Polynomial::symbol(unsigned Symbol) {
  Polynomial Result;
  Result.add({1, {Symbol}});
  return Result;
}

void Polynomial::add(const Term &Added) {
  auto *Place =
      llvm::partition_point(Terms, [&](const Term &Each) { return Each.Symbols < Added.Symbols; });
  if (Place == Terms.end() || Place->Symbols != Added.Symbols)
    Place = Terms.insert(Place, {0, Added.Symbols});
  __builtin_add_overflow(Place->Coefficient, Added.Coefficient, &Place->Coefficient);
  if (Place->Coefficient == 0)
    Terms.erase(Place);
}

Polynomial Polynomial::operator+(const Polynomial &Other) const {
  Polynomial Sum = *this;
  for (const Term &Added : Other.Terms)
    Sum.add(Added);
  return Sum;
}

Polynomial Polynomial::operator*(const Polynomial &Other) const {
  Polynomial Product;
  for (const Term &Left : Terms) {
    for (const Term &Right : Other.Terms) {
      Term Both = Left;
      __builtin_mul_overflow(Left.Coefficient, Right.Coefficient, &Both.Coefficient);
      llvm::append_range(Both.Symbols, Right.Symbols);
      llvm::sort(Both.Symbols);
      Product.add(Both);
    }
  }
  return Product;
}

Polynomial Polynomial::derivative(llvm::function_ref<bool(unsigned)> Moves) const {
  Polynomial Slope;
  for (const Term &Each : Terms) {
    for (size_t I = 0; I < Each.Symbols.size(); ++I) {
      if (!Moves(Each.Symbols[I]))
        continue;
      Term Rest = Each;
      Rest.Symbols.erase(Rest.Symbols.begin() + I);
      Slope.add(Rest);
    }
  }
  return Slope;
}

bool Polynomial::mentions(llvm::function_ref<bool(unsigned)> Wanted) const {
  return llvm::any_of(Terms, [&](const Term &Each) { return llvm::any_of(Each.Symbols, Wanted); });
}

std::optional<int64_t> Polynomial::asConstant() const {
  if (Terms.empty())
    return 0;
  if (Terms.size() == 1 && Terms.front().Symbols.empty())
    return Terms.front().Coefficient;
  return std::nullopt;
}

std::optional<unsigned> Polynomial::asSymbol() const {
  if (Terms.size() == 1 && Terms.front().Coefficient == 1 && Terms.front().Symbols.size() == 1)
    return Terms.front().Symbols.front();
  return std::nullopt;
}

int64_t Polynomial::constantTerm() const {
  return !Terms.empty() && Terms.front().Symbols.empty() ? Terms.front().Coefficient : 0;
}

std::optional<int64_t>
Polynomial::evaluate(llvm::function_ref<std::optional<int64_t>(unsigned)> ValueOf) const {
  uint64_t Sum = 0;
  for (const Term &Each : Terms) {
    auto Product = static_cast<uint64_t>(Each.Coefficient);
    for (const unsigned Symbol : Each.Symbols) {
      const std::optional<int64_t> Value = ValueOf(Symbol);
      if (!Value)
        return std::nullopt;
      Product *= *Value;
    }
    Sum += Product;
  }
  return static_cast<int64_t>(Sum);
}

} // namespace kernlint
