#include "ImpliedBounds.h"

#include "kernlint/Kernel/Ranges.h"

namespace kernlint {

using namespace llvm;

bool ImpliedBounds::inBuffer(unsigned I) const {
  return (site(I).Memory == Space::Global || site(I).Memory == Space::Constant) &&
         !Facts.Accesses[I].Gather;
}

bool ImpliedBounds::isSized(unsigned I) const {
  return inBuffer(I) && Facts.bufferOf(I).Bytes > 0 &&
         !(Counted.Seen.Accesses[I].Address & taint::Inputs & ~leastOffsets(I));
}

Taint ImpliedBounds::leastOffsets(unsigned I) const {
  Taint Found = 0;
  const Polynomial Address = Model.Algebra.addressOf(site(I));
  for (const Polynomial::Term &Term : Address.terms())
    if (const unsigned Each = Term.Symbols.size() == 1 ? Term.Symbols[0] : ~0U;
        Each < Model.Roles.size() && Model.Roles[Each].Is == Role::Kind::Offset &&
        Model.Sites.Inputs[Each].Is == Parameter::Role::Unsigned && Term.Coefficient > 0 &&
        Setting.Inputs[Each].Lane == 0)
      Found |= taint::input(Each);
  return Found;
}

bool ImpliedBounds::isUnsized(unsigned I) const {
  return inBuffer(I) && !Facts.Accesses[I].ByContents && !site(I).Count && !Guards.All.empty() &&
         !isSized(I) && isa_and_nonnull<Argument>(Model.Sites.Objects[site(I).Object].Root) &&
         Guards.aloneDecide(site(I).Block, /*WhateverTheCounts=*/true);
}

BitVector ImpliedBounds::flooredByData() const {
  BitVector Blocks(Model.Flow.Blocks.size());
  for (unsigned I = 0; I < Facts.Accesses.size(); ++I) {
    const SmallVector<unsigned> Around = Model.Flow.guardsOf(site(I).Block);
    const auto OnData = [&](unsigned Guard) {
      return Counted.Seen.Conditions[Guard] & taint::Unreliable || !Counted.Seen.Visited[Guard];
    };
    const auto Floors = [&](unsigned Guard) {
      const std::optional<Ordering> Test = orderingIn(*Model.Flow.Blocks[Guard]);
      return !OnData(Guard) ||
             (Test && any_of(std::array{*Test, Test->turned()}, [&](const Ordering &Side) {
                return Model.Flow.Dominators.dominates(Side.IfSo, site(I).At->getParent()) &&
                       !Model.Algebra.idsIn(Side.Low) &&
                       Model.Algebra.slope(Model.Algebra.of(Side.High), 0) ==
                           Polynomial::constant(1);
              }));
    };
    if (!isSized(I) || none_of(Around, OnData) || !all_of(Around, Floors) ||
        Model.Flow.loopOf(*site(I).At))
      continue;
    Blocks.set(site(I).Block);
    for (const unsigned Guard : Around)
      Blocks.set(Guard);
  }
  return Blocks;
}

bool ImpliedBounds::hasNoBoundOfItsOwn(unsigned I) const {
  return inBuffer(I) && !Facts.Accesses[I].ByContents && !site(I).Count && !isSized(I) &&
         !isClamped(site(I), Model) &&
         isa_and_nonnull<Argument>(Model.Sites.Objects[site(I).Object].Root);
}

std::optional<unsigned> ImpliedBounds::roundedCount(unsigned I) const {
  const Launch &Run = Setting.Run;
  const Polynomial Address = Model.Algebra.addressOf(site(I));
  const int64_t Step =
      Model.Algebra.slope(Address, 0).value_or(Polynomial()).asConstant().value_or(0);
  if (!Run.GlobalGiven || Run.groups()[0] < 2 || Step <= 0 || !hasNoBoundOfItsOwn(I) ||
      any_of(
          Model.Flow.guardsOf(site(I).Block),
          [&](unsigned Guard) {
            return Counted.Seen.Conditions[Guard] & (taint::Item | taint::Group | taint::Data);
          }))
    return std::nullopt;
  for (const Polynomial::Term &Term : Address.terms())
    for (const unsigned Each : Term.Symbols)
      if (Each < Setting.Inputs.size() && Setting.Inputs[Each].Given &&
          Term.Coefficient % Step == 0 && Term.Coefficient > 0 &&
          Setting.Inputs[Each].Lane < Run.Global[0] &&
          Setting.Inputs[Each].Lane > Run.Global[0] - Run.Local[0] &&
          (Term.Symbols.size() == 1 || Address.mentions([&](unsigned Part) {
            return Model.Algebra[Part].Is == Symbol::Kind::Trip;
          })))
        return Each;
  return std::nullopt;
}

const SizeGuard *ImpliedBounds::marginGuard(unsigned I) const {
  for (const SizeGuard &Each : Guards.WithMargins) {
    const auto TestsAxis = [&](unsigned Guard) {
      return Model.Algebra.idsIn(conditionOf(*Model.Flow.Blocks[Guard])) >> Each.Dimension & 1 &&
             Counted.Seen.Conditions[Guard] & taint::Group && Guard != Each.Block;
    };
    const auto IsInside = [&](const AccessSite &Site) {
      return Site.Kind == AccessKind::Load || Site.Memory == Space::Local ||
             (Model.Flow.Dominators.dominates(Each.Inside, Site.At->getParent()) &&
              none_of(Model.Flow.guardsOf(Site.Block), TestsAxis));
    };
    const auto Around = Model.Flow.guardsOf(site(I).Block);
    if (site(I).Kind == AccessKind::Load && hasHalo(I, Each) && hasNoBoundOfItsOwn(I) &&
        walksAlong(I, Each.Dimension) && !is_contained(Around, Each.Block) &&
        none_of(Around, TestsAxis) && Guards.aloneDecide(site(I).Block) &&
        all_of(Model.Sites.Accesses, IsInside))
      return &Each;
  }
  return nullptr;
}

bool ImpliedBounds::hasHalo(unsigned I, const SizeGuard &Guard) const {
  const Polynomial Address = Model.Algebra.addressOf(site(I));
  const std::optional<Stride> &Step = Facts.Accesses[I].Strides[Guard.Dimension];
  const auto ByWholeGroups = [&](const Polynomial::Term &Term) {
    const auto Has = [&](auto Test) {
      return any_of(Term.Symbols, [&](unsigned Each) { return Test(Model.Algebra[Each]); });
    };
    const auto IsSide = [&](const Symbol &Part) {
      return Part.is(Query::LocalSize) && Part.Number == Guard.Dimension;
    };
    return Has([](const Symbol &Part) { return Part.Is == Symbol::Kind::Trip; }) &&
           (Has(IsSide) ||
            Term.Coefficient == Setting.Run.Local[Guard.Dimension] * site(I).Shape.bytes());
  };
  return Step && any_of(Address.terms(), [&](const Polynomial::Term &Term) {
           return Term.Symbols.empty()
                      ? Step->IsConstant && Term.Coefficient >= Guard.Margin * *Step->Bytes
                      : ByWholeGroups(Term);
         });
}

bool ImpliedBounds::walksAlong(unsigned I, unsigned Dimension) const {
  const std::optional<Stride> &Step = Facts.Accesses[I].Strides[Dimension];
  return Step && Step->Bytes > 0 && Model.Algebra.addressOf(site(I)).mentions([&](unsigned Part) {
    const Symbol &Id = Model.Algebra[Part];
    return (Id.is(Query::GlobalId) || Id.is(Query::GroupId)) && Id.Number == Dimension;
  });
}

bool ImpliedBounds::mayStartEarly(unsigned I) const {
  const Polynomial Address = Model.Algebra.addressOf(site(I));
  return !Model.Sites.asks(Query::GlobalOffset) && any_of(Address.terms(), [](auto &Term) {
    return Term.Coefficient < 0;
  }) && !Address.mentions([&](unsigned Each) {
    const Symbol &Part = Model.Algebra[Each];
    return Part.Is == Symbol::Kind::Opaque || Part.Is == Symbol::Kind::Trip ||
           (Part.Is == Symbol::Kind::Input &&
            !is_contained({Role::Kind::Size, Role::Kind::Pitch}, Model.Roles[Part.Number].Is));
  });
}

bool ImpliedBounds::isUnguardedLoad(unsigned I) const {
  const auto Around = Model.Flow.guardsOf(site(I).Block);
  return site(I).Kind == AccessKind::Load && !isClamped(site(I), Model) &&
         any_of(Guards.All, [&](const SizeGuard &Each) {
           return walksAlong(I, Each.Dimension) && none_of(Around, [&](unsigned Block) {
                    return Guards.at(Block) && Guards.at(Block)->Dimension == Each.Dimension;
                  });
         });
}

const SizeGuard *ImpliedBounds::guardOnFirst(unsigned I) const {
  const int64_t Element = Facts.bufferOf(I).ElementBytes;
  for (const unsigned Block : Model.Flow.guardsOf(site(I).Block)) {
    const SizeGuard *Guard = Guards.at(Block);
    const std::optional<int64_t> Past =
        Guard ? (Model.Algebra.addressOf(site(I)) - Guard->Index * Polynomial::constant(Element))
                    .asConstant()
              : std::nullopt;
    if (Past && *Past + site(I).Shape.bytes() > Element &&
        *Past + site(I).Shape.bytes() <= Guard->Step * Element)
      return Guard;
  }
  return nullptr;
}

} // namespace kernlint
