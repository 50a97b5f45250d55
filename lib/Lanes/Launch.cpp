#include "kernlint/Lanes/Guess.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Kernel/Ranges.h"
#include "kernlint/Model/Estimate.h"

#include <algorithm>

namespace kernlint {
namespace {

/// About a million work-items: several fills of any device, and still safe to multiply by a
/// stand-in pitch in 32 bits.
constexpr Index AssumedSizes[] = {{1 << 20, 1, 1}, {1024, 1024, 1}, {256, 128, 32}};

/// A first, a last, and some between.
constexpr int64_t FewestGroups = 4;

bool asksAny(const Inventory &Sites, std::initializer_list<Query> Queries, unsigned Dimension) {
  return llvm::any_of(Queries, [&](Query Each) { return Sites.asks(Each, Dimension); });
}

bool tellsItemsApart(const Inventory &Sites, unsigned Dimension) {
  return asksAny(Sites,
                 {Query::GlobalId, Query::LocalId, Query::GlobalLinearId, Query::LocalLinearId,
                  Query::SubGroupId, Query::SubGroupLocalId},
                 Dimension) ||
         (Dimension == 0 && !Sites.Barriers.empty() && Sites.asks(Query::GroupId));
}

bool tellsGroupsApart(const Inventory &Sites, unsigned Dimension) {
  return asksAny(Sites, {Query::GlobalId, Query::GroupId, Query::GlobalLinearId}, Dimension);
}

/// In each dimension, how many ids a guard with a constant lets through to the kernel's work; 0 if
/// there is no such guard.
Index constantGuards(const KernelModel &Model) {
  using namespace llvm;
  Index Passed = {};
  for (const BasicBlock *Block : Model.Flow.Blocks) {
    const std::optional<Ordering> Written = orderingIn(*Block);
    if (!Written)
      continue;
    const Ordering Test = isa<ConstantInt>(Written->Low) ? Written->turned() : *Written;
    const auto *Bound = dyn_cast<ConstantInt>(Test.High);
    const std::optional<unsigned> Id = Bound ? Model.Algebra.of(Test.Low).asSymbol() : std::nullopt;
    if (!Id || !Model.Algebra[*Id].is(Query::GlobalId))
      continue;
    const BasicBlockEdge Small(Block, Test.IfSo);
    const int64_t Count = Bound->getSExtValue() + (Test.Strict ? 0 : 1);
    const unsigned D = Model.Algebra[*Id].Number;
    if (D < 3 && Count > 0 && Count <= INT32_MAX &&
        all_of(Model.Sites.Accesses, [&](const AccessSite &Site) {
          return Model.Flow.Dominators.dominates(Small, Site.At->getParent());
        }))
      Passed[D] = Count;
  }
  return Passed;
}

Extent inferLocal(const KernelModel &Model, unsigned Dimensions, const Index &Guards,
                  unsigned SubGroup) {
  const Inventory &Sites = Model.Sites;
  // A kernel that works in sub-groups, and never asks which, has one in each row of its groups.
  const bool RowIsSubGroup = usesSubGroups(Model) && !Sites.asks(Query::SubGroupId) &&
                             !Sites.asks(Query::SubGroupCount) &&
                             !Sites.asks(Query::LocalSize, 0) &&
                             (Sites.asks(Query::GroupId, 0) || Sites.asks(Query::LocalId, 1));
  // Code that shares work by local id means its groups to extend only where it asks for one.
  const bool Cooperates = Sites.asks(Query::LocalId);
  llvm::SmallVector<unsigned, 3> Spread;
  for (unsigned D = 0; D < Dimensions; ++D)
    if (Guards[D] == 1            ? false
        : D == 0 && RowIsSubGroup ? true
        : Cooperates
            ? Sites.asks(Query::LocalId, D)
            : tellsItemsApart(Sites, D) && !Sites.asks(Query::GroupId, D) && Spread.size() < 2)
      Spread.push_back(D);
  if (Spread.empty() && tellsItemsApart(Sites, 0) && Guards[0] != 1)
    Spread.push_back(0);

  const Index Bounds = impliedLocalSize(Model);
  const int64_t Usual = Model.Target.UsualGroupSize;
  Extent Local{.Dimensions = Dimensions};
  for (const auto [Position, D] : llvm::enumerate(Spread)) {
    const size_t Left = Spread.size() - Position;
    const int64_t Room = std::max<int64_t>(1, Usual / Local.count());
    // A tile is usually square; otherwise a row of the group is one warp.
    const int64_t Even = int64_t{1} << (std::bit_width<uint64_t>(Room) + Left - 2) / Left;
    const int64_t Wanted = D == 0 && RowIsSubGroup ? SubGroup
                           : Left == 1             ? Room
                           : Cooperates            ? Even
                                                   : std::min<int64_t>(Room, 32);
    const int64_t Limit =
        std::max<int64_t>(1, std::min(Model.Target.MaxGroupSize, 1024U) / Local.count());
    Local.Size[D] = Bounds[D] && Bounds[D] <= Limit ? std::bit_floor<uint64_t>(Bounds[D]) : Wanted;
    // Where there is one group, a guard on the global id gives its size.
    if (Guards[D] && Guards[D] <= Limit && hasOneGroup(Model, D))
      Local.Size[D] = Guards[D];
  }
  return Local;
}

unsigned dimensionsUsed(const Inventory &Sites) {
  unsigned Dimensions = 3;
  while (Dimensions > 1 && !tellsItemsApart(Sites, Dimensions - 1) &&
         !tellsGroupsApart(Sites, Dimensions - 1))
    --Dimensions;
  return Dimensions;
}

} // namespace

bool usesSubGroups(const KernelModel &Model) {
  return Model.Sites.asks(Query::SubGroupLocalId) || Model.Sites.asks(Query::SubGroupId) ||
         std::ranges::count(Model.Sites.Barriers, Scope::Warp, &BarrierSite::Orders);
}

bool isSingleItem(const KernelModel &Model) {
  return llvm::none_of(std::array{0U, 1U, 2U}, [&](unsigned D) {
    return tellsItemsApart(Model.Sites, D) || tellsGroupsApart(Model.Sites, D);
  });
}

Launch inferLaunch(const KernelModel &Model, const LaunchOptions &Options) {
  const KernelDeclaration &Declared = Model.Subject.Declared;
  const unsigned Used = dimensionsUsed(Model.Sites);
  const Index Guards = constantGuards(Model);
  const Proposal &Proposed = Options.Proposed;
  const std::optional<unsigned> Width =
      Options.SubGroup ? Options.SubGroup : Declared.RequiredSubGroup;
  Launch Run{.GlobalGiven = Options.Global.has_value(),
             .Offset = Options.Offset.value_or(Index{}),
             .SubGroup = Width.value_or(Proposed.SubGroup.value_or(Model.Target.Lanes)),
             .SubGroupKnown = Width.has_value(),
             .OffsetKnown = !Options.OffsetUnknown};
  if (Options.Local || Declared.RequiredLocal) {
    Run.Local = Options.Local ? *Options.Local : *Declared.RequiredLocal;
    Run.LocalOrigin = Options.Local ? LocalSizeOrigin::Given : LocalSizeOrigin::Required;
  } else if (Proposed.Local) {
    Run.Local = *Proposed.Local;
  } else if (Options.Global && impliedLocalSize(Model) == Index{}) {
    Run.Local = driverLocalSize(*Options.Global, Model.Target);
    Run.LocalOrigin = LocalSizeOrigin::Driver;
  } else {
    Run.Local = Declared.HintedLocal.value_or(inferLocal(Model, Used, Guards, Run.SubGroup));
  }
  if (Run.Local.count() > MaxGroupItems)
    throw Error("'{}' asks for groups of {}, which is more than the limit of {} work-items",
                Declared.Name, toString(Run.Local), MaxGroupItems);

  if (Options.Global) {
    Run.Global = *Options.Global;
    if (!Run.localIsFixed())
      for (unsigned D = 0; D < 3; ++D)
        Run.Local.Size[D] = std::min(Run.Local[D], Run.Global[D]);
  } else {
    Run.Global.Dimensions =
        std::max({Used, Run.Local.Dimensions, Proposed.Global.value_or(Extent{}).Dimensions});
    for (unsigned D = 0; D < 3; ++D) {
      const bool Several = tellsGroupsApart(Model.Sites, D) && !hasOneGroup(Model, D);
      const int64_t Size = Proposed.Global ? (*Proposed.Global)[D]
                           : Guards[D]     ? Guards[D]
                           : Several
                               ? std::max(AssumedSizes[Used - 1][D], FewestGroups * Run.Local[D])
                               : 1;
      Run.Global.Size[D] = static_cast<int64_t>(llvm::alignTo(Size, Run.Local[D]));
    }
  }
  Run.Global.Dimensions = Run.Local.Dimensions =
      std::max(Run.Global.Dimensions, Run.Local.Dimensions);
  return Run;
}

} // namespace kernlint
