// `get_group_id(0) * get_num_groups(0) + get_local_id(0)` numbers the work-items only in a launch
// that has as many groups as a group has work-items. In any other it leaves gaps or overlaps.
#include "Finders.h"

#include "kernlint/Kernel/Ranges.h"

namespace kernlint {

std::optional<unsigned> findCountForSize(const Inquiry &In) {
  const Formulas &Algebra = In.Model.Algebra;
  const Launch &Run = In.Setting.Run;
  for (unsigned D = 0; D < 3; ++D) {
    const auto Is = [&](Query Asked) {
      return [&, Asked](unsigned Each) {
        return Algebra[Each].is(Asked) && Algebra[Each].Number == D;
      };
    };
    // One work-item for each group is a table of groups by groups.
    const auto Limits = [&](const llvm::BasicBlock *Block) {
      const std::optional<Ordering> Test = orderingIn(*Block);
      const Polynomial Gap = Test ? Algebra.of(Test->Low) - Algebra.of(Test->High) : Polynomial();
      return Gap.mentions(Is(Query::GroupCount)) && !Gap.mentions(Is(Query::GroupId));
    };
    if (!In.Model.Sites.asks(Query::GroupCount, D) || llvm::any_of(In.Model.Flow.Blocks, Limits) ||
        (Run.GlobalGiven && (Run.groups()[D] == Run.Local[D] || Run.groups()[D] == 1)))
      continue;
    for (const auto [Number, Site] : llvm::enumerate(In.Model.Sites.Accesses)) {
      const Polynomial Address = Algebra.addressOf(Site);
      const Polynomial ByItem = Address.derivative(Is(Query::LocalId));
      const Polynomial ByGroup = Address.derivative(Is(Query::GroupId));
      if (Site.Memory == Space::Global && Site.Kind != AccessKind::Load &&
          !ByItem.terms().empty() && ByGroup.terms().size() == ByItem.terms().size() &&
          ByGroup.derivative(Is(Query::GroupCount)) == ByItem)
        return Number;
    }
  }
  return std::nullopt;
}

} // namespace kernlint
