// Addresses and conditions as polynomials in ids, arguments and trip numbers. They name strides
// and guide the choice of stand-ins, and are never used for counting: a formula ignores wrapping,
// and describes the interior of a clamped range.
#pragma once

#include "kernlint/Kernel/Inventory.h"
#include "kernlint/Kernel/Polynomial.h"
#include "kernlint/Kernel/Recurrences.h"

namespace llvm {
class GEPOperator;
} // namespace llvm

namespace kernlint {

struct Symbol {
  enum class Kind : uint8_t { Input, Query, Trip, Opaque };
  Kind Is = Kind::Opaque;
  /// An input's index, a query's dimension, or a loop's index.
  unsigned Number = 0;
  Query Asks = Query::GlobalId;
  /// The instruction that an opaque symbol stands for.
  const llvm::Instruction *Source = nullptr;
  /// Empty if the author gave it none.
  std::string Name;

  bool is(Query Asked) const { return Is == Kind::Query && Asks == Asked; }
  bool isItemId() const { return is(Query::GlobalId) || is(Query::LocalId); }
};

class Formulas {
public:
  Formulas(const ControlFlow &Flow, const Inventory &Sites, const Recurrences &Changes,
           const SourceMap &Sources);

  Polynomial of(const llvm::Value *Subject) const;
  /// In bytes from the start of the object.
  Polynomial addressOf(const AccessSite &Site) const;

  /// How much the formula grows with an id, or with a trip; empty if an opaque part hides that.
  std::optional<Polynomial> slope(const Polynomial &Formula, unsigned Dimension) const;
  std::optional<Polynomial> slope(const Polynomial &Formula, const llvm::Loop &Loop) const;

  /// "4 * width"; empty if a symbol has no name.
  std::optional<std::string> text(const Polynomial &Formula) const;
  const Symbol &operator[](unsigned Number) const { return Symbols[Number]; }

  /// A bit for each dimension whose item ids flow into the value.
  unsigned idsIn(const llvm::Value *Subject) const { return Ids.lookup(Subject); }

private:
  void traceIds();
  Polynomial compute(const llvm::Instruction &Subject) const;
  std::optional<Polynomial> expand(const llvm::Instruction &Subject) const;
  std::optional<Polynomial> expandCall(const llvm::CallBase &Call) const;
  std::optional<Polynomial> expandPhi(const llvm::PHINode &Phi) const;
  std::optional<Polynomial> offsetOf(const llvm::Value &Address) const;
  Polynomial addedBy(const llvm::GEPOperator &Element) const;
  std::optional<Polynomial> onlyVarying(llvm::ArrayRef<const llvm::Value *> Choices) const;
  Polynomial symbolFor(const Symbol &Wanted) const;

  const ControlFlow &Flow;
  const Inventory &Sites;
  const Recurrences &Changes;
  const SourceMap &Sources;
  llvm::DenseMap<const llvm::Value *, uint8_t> Ids;
  mutable std::vector<Symbol> Symbols;
  mutable std::map<std::tuple<Symbol::Kind, unsigned, Query>, unsigned> Shared;
  mutable llvm::DenseMap<const llvm::Value *, Polynomial> Known;
  mutable unsigned Depth = 0;
};

} // namespace kernlint
