#include "SizeGuards.h"

#include "kernlint/Kernel/Ranges.h"
#include "kernlint/Lanes/Guess.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace llvm;

/// With the index on the low side of the test.
std::optional<SizeGuard> readGuard(const KernelModel &Model, unsigned Block, const Ordering &Test) {
  const BasicBlock &Code = *Model.Flow.Blocks[Block];
  const Formulas &Algebra = Model.Algebra;
  const unsigned Dimensions = Algebra.idsIn(conditionOf(Code));
  const Loop *Around = Model.Flow.LoopTree.getLoopFor(&Code);
  if (!std::has_single_bit(Dimensions) || !Algebra.idsIn(Test.Low) ||
      (Around && Around->isLoopExiting(&Code)))
    return std::nullopt;
  // The work-items part where this becomes 0.
  const Polynomial Excess =
      Algebra.of(Test.Low) - Algebra.of(Test.High) - Polynomial::constant(Test.Strict ? 0 : 1);
  // As in `group / groups_per_image`, by which one launch does several images.
  const auto IsBatch = [&](unsigned Each) {
    const Instruction *Source = Algebra[Each].Source;
    return Source && is_contained({Instruction::UDiv, Instruction::SDiv}, Source->getOpcode()) &&
           !Algebra.idsIn(Source) && Algebra.of(Source->getOperand(0)).mentions([&](unsigned Part) {
             return Algebra[Part].is(Query::GroupId);
           });
  };
  std::optional<SizeGuard> Guard;
  int64_t Constant = 0;
  for (const Polynomial::Term &Term : Excess.terms()) {
    if (Term.Symbols.empty())
      Constant = Term.Coefficient;
    else if (const Symbol &First = Algebra[Term.Symbols[0]]; Term.Symbols.size() == 1 &&
                                                             First.Is == Symbol::Kind::Input &&
                                                             Term.Coefficient == -1 && !Guard)
      Guard = {Block, First.Number, Excess + Polynomial::symbol(Term.Symbols[0])};
    else if (any_of(Term.Symbols,
                    [&](unsigned Each) { return Algebra[Each].Is != Symbol::Kind::Query; }) &&
             none_of(Term.Symbols, IsBatch))
      return std::nullopt;
  }
  if (!Guard || !Excess.mentions([&](unsigned Each) {
        return Algebra[Each].is(Query::GlobalId) || Algebra[Each].is(Query::GroupId);
      }))
    return std::nullopt;
  Guard->Dimension = std::countr_zero(Dimensions);
  Guard->Step =
      Algebra.slope(Excess, Guard->Dimension).value_or(Polynomial()).asConstant().value_or(0);
  Guard->Inside = Test.IfSo;
  Guard->Margin = Constant < Guard->Step ? 0 : Constant;
  return Constant >= 0 && Guard->Step > 0 ? Guard : std::nullopt;
}

} // namespace

SizeGuards::SizeGuards(const KernelModel &Model, const Census &Counted)
    : Model(Model), Counted(Counted) {
  for (unsigned Block = 0; Block < Model.Flow.Blocks.size(); ++Block)
    if (const std::optional<Ordering> Test =
            orderingIn(*Model.Flow.Blocks[Block], /*OrPointers=*/true))
      for (const Ordering &Side : {*Test, Test->turned()})
        if (std::optional<SizeGuard> Guard = readGuard(Model, Block, Side))
          (Guard->Margin ? WithMargins : All).push_back(std::move(*Guard));
}

const SizeGuard *SizeGuards::at(unsigned Block) const {
  const auto Found = std::ranges::lower_bound(All, Block, {}, &SizeGuard::Block);
  return Found != All.end() && Found->Block == Block ? &*Found : nullptr;
}

Index SizeGuards::edgeGroup(const Scenario &Setting) const {
  Index Group = Setting.Run.lastGroup();
  for (const SizeGuard &Each : concat<const SizeGuard>(All, WithMargins)) {
    const int64_t LastItem = std::max<int64_t>(
        0, (Setting.Inputs[Each.Input].Lane - 1) / Each.Step - Setting.Run.Offset[Each.Dimension]);
    Group[Each.Dimension] =
        std::min(Group[Each.Dimension], LastItem / Setting.Run.Local[Each.Dimension]);
  }
  return Group;
}

bool SizeGuards::aloneDecide(unsigned Block, bool WhateverTheCounts, bool InStrides) const {
  return all_of(Model.Flow.guardsOf(Block), [&](unsigned Guard) {
    const Taint Marks = Counted.Seen.Conditions[Guard];
    const BasicBlock *Code = Model.Flow.Blocks[Guard];
    const Loop *Around = Model.Flow.LoopTree.getLoopFor(Code);
    const bool Counts = WhateverTheCounts && Around && Around->isLoopExiting(Code) &&
                        (InStrides || !(Marks & (taint::Item | taint::Group)));
    return Counted.Seen.Visited[Guard] && !(Marks & (taint::Memory | taint::Data | taint::Lost)) &&
           (!(Marks & taint::Inputs) || at(Guard) || Counts);
  });
}

bool SizeGuards::admit(const Scenario &Setting, const Index &Group, unsigned Item,
                       unsigned Block) const {
  return all_of(Model.Flow.guardsOf(Block), [&](unsigned Each) {
    const SizeGuard *Guard = at(Each);
    return !Guard || Guard->covers(Setting, Group, Item);
  });
}

} // namespace kernlint
