// A kernel that asks for a size means to cope with any, and one whose arrays imply a size means
// that size. It is the rest that may have been written for another launch than the guess.
#include "kernlint/Lanes/Guess.h"

#include <algorithm>

namespace kernlint {
namespace {

std::vector<Extent> otherShapes(const KernelModel &Model, const Launch &Run) {
  const Inventory &Sites = Model.Sites;
  const Index Implied = impliedLocalSize(Model);
  const auto IsFree = [&](unsigned D) {
    return !Implied[D] && !Sites.asks(Query::LocalSize, D) &&
           !Sites.asks(Query::EnqueuedLocalSize, D) && !Sites.asks(Query::SubGroupCount);
  };
  std::vector<Extent> Shapes;
  const auto Add = [&](const Extent &Shape) {
    if (Shape != Run.Local && Shape.count() > 1 && !llvm::is_contained(Shapes, Shape))
      Shapes.push_back(Shape);
  };
  Extent Flat = Run.Local;
  for (unsigned D = 1; D < 3; ++D)
    Flat.Size[D] = IsFree(D) || !Sites.asks(Query::LocalId, D) ? 1 : Flat[D];
  Add(Flat);
  for (Extent Shape : {Run.Local, Flat}) {
    for (const unsigned Width : {Run.SubGroup, 128U, 64U, 32U}) {
      Shape.Size[0] = Width;
      if (IsFree(0) && Width < Run.Local[0] && (Width >= 32 || usesSubGroups(Model)))
        Add(Shape);
    }
  }
  if (Extent Column = Run.Local; !Sites.asks(Query::LocalId, 0) && Sites.asks(Query::LocalId)) {
    Column.Size[0] = Run.Local[0] > 1 ? 1 : Run.SubGroup;
    Add(Column);
  }
  return Shapes;
}

} // namespace

std::vector<LaunchOptions> rivalsOf(const KernelModel &Model, const LaunchOptions &Options,
                                    const Launch &Run) {
  std::vector<LaunchOptions> Rivals;
  LaunchOptions Whole = Options;
  for (const auto [Each, Use] : llvm::zip(Model.Sites.Inputs, Model.Roles))
    if (Use.Is == Role::Kind::LocalSize)
      Whole.Arguments.try_emplace(Each.Name, std::to_string(Run.Local[Use.Detail]));
  if (Whole != Options)
    Rivals.push_back(std::move(Whole));

  if (!Run.localIsFixed() && !Options.Proposed.Local)
    for (const Extent &Shape : otherShapes(Model, Run))
      if (!Options.Global || llvm::all_of(std::array{0U, 1U, 2U}, [&](unsigned D) {
            return Run.Global[D] % Shape[D] == 0;
          }))
        Rivals.emplace_back(Options).Local = Shape;

  if (!Run.SubGroupKnown && usesSubGroups(Model) && !Model.Sites.asks(Query::SubGroupSize) &&
      !Model.Sites.asks(Query::MaxSubGroupSize) && !Model.Sites.asks(Query::SubGroupCount))
    for (const unsigned Width : llvm::reverse(Model.Target.SubGroupSizes))
      if (Width != Run.SubGroup)
        Rivals.emplace_back(Options).SubGroup = Width;
  return Rivals;
}

} // namespace kernlint
