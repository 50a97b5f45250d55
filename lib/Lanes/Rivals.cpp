// A kernel that asks for a size means to cope with any, and one whose arrays imply a size means
// that size. It is the rest that may have been written for another launch than the guess.
#include "kernlint/Lanes/Guess.h"

#include <algorithm>

namespace kernlint {
namespace {

/// A bit for each dimension.
unsigned idsInAddresses(const KernelModel &Model, llvm::ArrayRef<Space> Of) {
  unsigned Ids = 0;
  for (const AccessSite &Site : Model.Sites.Accesses)
    if (llvm::is_contained(Of, Site.Memory))
      Ids |= Model.Algebra.idsIn(Site.Pointer) | Model.Algebra.idsIn(Site.Index);
  return Ids;
}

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
  // A sub-group may lie along any dimension.
  for (unsigned D = 1; D < Run.Local.Dimensions && usesSubGroups(Model); ++D) {
    Extent Line{.Dimensions = Run.Local.Dimensions};
    Line.Size[D] = Run.SubGroup;
    if (IsFree(0) && !Sites.asks(Query::LocalId, 0))
      Add(Line);
  }
  // As on a CPU: groups share out the work, and their work-items never meet.
  if (Sites.asks(Query::GroupId) && !Sites.asks(Query::LocalId) && Sites.Barriers.empty() &&
      !Sites.asks(Query::LocalSize) && Run.Local.count() > 1)
    Shapes.push_back({.Dimensions = Run.Local.Dimensions});
  const unsigned InLocalIndex = idsInAddresses(Model, {Space::Local});
  if (Extent Column = Run.Local; (InLocalIndex && !(InLocalIndex & 1)) ||
                                 (!Sites.asks(Query::LocalId, 0) && Sites.asks(Query::LocalId))) {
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
  const Scenario Fitting = chooseArguments(Model, Options, Run, StandIns::Fitting);
  for (const auto [Each, Use] : llvm::zip(Fitting.Inputs, Model.Roles))
    if (!Each.Given && (Use.Is == Role::Kind::LocalSize ||
                        (Use.Is == Role::Kind::Size && onlyGuardsUse(Model, Use.Detail))))
      Whole.Arguments[Each.Argument.Name] = toString(Each.Argument.Value);
  if (Whole != Options)
    Rivals.push_back(std::move(Whole));

  // Rows that no buffer tells apart may be one row.
  Extent Fewer = Run.Global;
  Extent Flatter = Run.Local;
  for (unsigned D = 1; D < 3; ++D)
    if (!(idsInAddresses(Model, {Space::Global, Space::Constant, Space::Local}) >> D & 1) &&
        !Model.Sites.asks(Query::GroupId, D) && !Model.Sites.asks(Query::LocalId, D))
      Fewer.Size[D] = Flatter.Size[D] = 1;
  if (!Run.GlobalGiven && Fewer != Run.Global && (!Run.localIsFixed() || Flatter == Run.Local)) {
    Proposal &Proposed = Rivals.emplace_back(Options).Proposed;
    Proposed.Global = Fewer;
    Proposed.Local = Flatter;
  }

  // As in the last stage of a reduction: work is shared by local id, and no group has a part.
  if (!Run.GlobalGiven && Run.groups().count() > 1 && Model.Sites.asks(Query::LocalId) &&
      !Model.Sites.asks(Query::GroupId) && !Model.Sites.asks(Query::GlobalSize) &&
      !std::ranges::count(Model.Roles, Role::Kind::Size, &Role::Is))
    Rivals.emplace_back(Options).Proposed.Global = Run.Local;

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
