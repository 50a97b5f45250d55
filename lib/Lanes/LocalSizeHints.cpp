// What the constants in a kernel's addresses and tests say about the size of its groups.
#include "kernlint/Lanes/Guess.h"

#include "kernlint/Kernel/Ranges.h"

namespace kernlint {
namespace {

class LocalSizeHints {
public:
  explicit LocalSizeHints(const KernelModel &Model) : Algebra(Model.Algebra) {
    for (const AccessSite &Site : Model.Sites.Accesses) {
      if (Site.How == AccessSite::Via::Image || !Model.Sites.asks(Query::LocalId))
        continue;
      const Buffer &Array = Model.Sites.Objects[Site.Object].Described;
      const bool Fills = Site.Memory == Space::Local && !isForFirstFew(Site, Model.Flow);
      read(Algebra.addressOf(Site), Fills ? Array.Bytes : std::nullopt);
    }
    // Tests say less than arrays do, since a part of the group may be all that they are about.
    const Index ByAddresses = std::exchange(Bounds, {});
    for (const llvm::BasicBlock *Block : Model.Flow.Blocks)
      if (const std::optional<Ordering> Test = orderingIn(*Block))
        read(Algebra.of(Test->Low) - Algebra.of(Test->High), std::nullopt);
    for (unsigned D = 0; D < 3; ++D)
      Bounds[D] = ByAddresses[D] ? ByAddresses[D] : Bounds[D];
  }

  Index Bounds = {};

private:
  int64_t stepOf(const Polynomial &Address, llvm::function_ref<bool(const Symbol &)> Moves) const {
    const Polynomial Slope =
        Address.derivative([&](unsigned Each) { return Moves(Algebra[Each]); });
    return std::abs(Slope.asConstant().value_or(0));
  }

  /// As under `if (get_local_id(0) < 4)`, which is there because the group is larger.
  bool isForFirstFew(const AccessSite &Site, const ControlFlow &Flow) const {
    return llvm::any_of(Flow.guardsOf(Site.Block), [&](unsigned Guard) {
      const std::optional<Ordering> Test = orderingIn(*Flow.Blocks[Guard]);
      const Polynomial Id = Test ? Algebra.of(Test->Low) : Polynomial();
      return Id.terms().size() == 1 && llvm::isa<llvm::Constant>(Test->High) &&
             Id.mentions([&](unsigned Each) { return Algebra[Each].is(Query::LocalId); }) &&
             Flow.Dominators.dominates(Test->IfSo, Site.At->getParent());
    });
  }

  bool picksRow(const Symbol &Part) const {
    return Part.Is == Symbol::Kind::Trip ||
           (llvm::isa_and_nonnull<llvm::PHINode, llvm::BinaryOperator>(Part.Source) &&
            !Algebra.idsIn(Part.Source));
  }

  /// A local id must not carry an address as far as the next row, group or trip takes it.
  void read(const Polynomial &Address, std::optional<int64_t> ArrayBytes) {
    for (unsigned D = 0; D < 3; ++D) {
      const int64_t Step =
          stepOf(Address, [&](const Symbol &S) { return S.is(Query::LocalId) && S.Number == D; });
      if (!Step)
        continue;
      const auto Bound = [&](int64_t Reach) {
        if (const int64_t Size = Reach / Step; Size >= 4 && (!Bounds[D] || Size < Bounds[D]))
          Bounds[D] = Size;
      };
      Bound(
          stepOf(Address, [&](const Symbol &S) { return S.is(Query::GroupId) && S.Number == D; }));
      if (!ArrayBytes)
        continue;
      Bound(*ArrayBytes);
      for (unsigned Other = 0; Other < 3; ++Other)
        Bound(stepOf(Address,
                     [&](const Symbol &S) { return S.is(Query::LocalId) && S.Number == Other; }));
      for (const Polynomial::Term &Term : Address.terms())
        if (Term.Symbols.size() == 1 && picksRow(Algebra[Term.Symbols[0]]))
          Bound(std::abs(Term.Coefficient));
    }
  }

  const Formulas &Algebra;
};

} // namespace

Index impliedLocalSize(const KernelModel &Model) {
  if (!Model.ImpliedLocal)
    Model.ImpliedLocal = LocalSizeHints(Model).Bounds;
  return *Model.ImpliedLocal;
}

} // namespace kernlint
