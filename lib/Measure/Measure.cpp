#include "Parts.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Frontend/SourceMap.h"
#include "kernlint/Lanes/Guess.h"
#include "kernlint/Lanes/Steering.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

using namespace llvm;
using SourceRole = SourceMap::Role;

/// Whatever their marks, counts rest on the sizes of the launch.
Assumptions guessesBehindCounts(const Scenario &Setting, Taint Marks) {
  Assumptions Assumed = Setting.behind(Marks);
  Assumed.GlobalSize = !Setting.Run.GlobalGiven;
  Assumed.LocalSize = Setting.Run.LocalOrigin == LocalSizeOrigin::Inferred;
  return Assumed;
}

class Describer {
public:
  Describer(Measurements &Facts, const Observed &In)
      : Facts(Facts), In(In), Model(In.Model), Flow(Model.Flow), Setting(In.Setting),
        Counted(In.Counted), Seen(Counted.Seen) {
    for (const auto [Each, Notes] : zip(Flow.Loops, Seen.Loops))
      if (Notes.CutShort && !Notes.OnData)
        FirstUnsure = std::min(FirstUnsure, Flow.indexOf(Each->getOutermostLoop()->getHeader()));
    for (const CallBase *Call : Model.Sites.BlindCalls)
      FirstUnsure = std::min(FirstUnsure, Flow.indexOf(Call->getParent()));
  }

  void addAccess(const AccessSite &Site, const AccessNotes &Notes, const Traffic &Whole) {
    SourceMap::Match Found = Model.sourceOf(Site);
    Access Added{.Where = std::move(Found.Where),
                 .Shape = Site.Shape,
                 .Field = std::move(Found.Field),
                 .Whole = Seen.Visited[Site.Block] ? Whole : Notes.WorstTraffic,
                 .Worst = Notes.Worst,
                 .Gather = (Notes.Address & (taint::Data | taint::Lost)) != 0,
                 .UniformAddress =
                     Model.Uniform.of(Site.Pointer) == Scope::Launch && !Site.Index && !Site.Row,
                 .ByGroup = Site.How == AccessSite::Via::AsyncCopy,
                 .Atomic = Site.Atomic,
                 .ByContents = (Notes.Address & taint::Gathered) != 0};
    if (Site.How != AccessSite::Via::Image)
      addStrides(Added, Site);
    if (Site.Kind == AccessKind::Atomic && (Added.Gather || Added.ByContents))
      Added.Window = windowOf(Site, In);
    const bool KnownStep =
        Added.Strides[0] && Added.Strides[0]->IsConstant &&
        Setting.Run.Local[0] >= std::min<int64_t>(Model.Target.Lanes, Setting.Run.Local.count());
    Added.AddressGuessed = Notes.Address & taint::StandIn && !KnownStep;
    const bool Repeats = !(Notes.Address & taint::Bent) && !Notes.PhaseVaries;
    Added.RestsOn = basisOf(Site.Block, Notes.Address, Repeats, Added.Assumed);
    for (const unsigned Object : Model.Sites.objectsBehind(Site.Pointer)) {
      Buffer &Array = Facts.Buffers[Object];
      Array.Reached = std::max(Array.Reached, Notes.High + 1);
      Array.Lowest = std::min(Array.Lowest, Notes.Low);
      Array.Scattered |=
          Notes.Address & (taint::Unreliable | taint::Given) || !Seen.Visited[Site.Block];
    }
    Facts.Accesses.push_back(std::move(Added));
  }

  void addBranch(unsigned Block) {
    const BasicBlock &Code = *Flow.Blocks[Block];
    const Value *Test = conditionOf(Code);
    const Taint Marks = Seen.Conditions[Block];
    Branch Added{
        .Where =
            Model.Sources.find(Code.getTerminator()->getDebugLoc(), SourceRole::Condition).Where,
        .Block = Block,
        .UniformIn = Model.Uniform.of(Test),
        .Splits = Counted.Totals.Splits[Block],
        .OnData = (Marks & (taint::Data | taint::Lost)) != 0,
        .ConditionGuessed = (Marks & taint::StandIn) != 0,
        .Synthetic = Code.getTerminator()->hasMetadata(SyntheticMetadata)};
    const Loop *Around = Flow.LoopTree.getLoopFor(&Code);
    if (Around && Around->isLoopExiting(&Code))
      Added.ExitsLoop = Flow.indexOf(Around);
    // Only the arms of a branch that can split are worth their size, which is quadratic in nesting.
    if (Added.UniformIn < Scope::Launch && !Added.OnData && !Added.ExitsLoop && !Added.Synthetic)
      for (unsigned Way = 0; Way < Code.getTerminator()->getNumSuccessors(); ++Way)
        Added.Arms.push_back(Flow.armOf({Block, Way}));
    for (; Around && !Added.ExitsLoop; Around = Around->getParentLoop())
      Added.NarrowsByRounds |= Model.Sites.hasBarrierIn(*Around) &&
                               Model.Changes.of(Test, *Around) != Recurrences::Change::None;
    Added.RestsOn = basisOf(Block, Marks, !(Marks & taint::Group), Added.Assumed);
    Facts.Branches.push_back(std::move(Added));
  }

  void addLoop(const Loop &Subject, const LoopNotes &Notes) {
    SourceMap::Match Found = Model.Sources.find(Subject.getStartLoc(), SourceRole::Loop);
    const unsigned Header = Flow.indexOf(Subject.getHeader());
    LoopFacts Added{.Where = std::move(Found.Where),
                    .Header = Header,
                    .Entry = Flow.indexOf(Subject.getLoopPreheader()),
                    .Innermost = Subject.isInnermost(),
                    .ConstantTrips = Model.Changes.constantTrips(Subject),
                    .Unroll = unrollRequest(Subject),
                    .Pragmas = std::move(Found.Pragmas),
                    .Reductions = Model.Changes.reductionsIn(Subject)};
    for (const BasicBlock *Block : Subject.blocks()) {
      Added.Blocks.push_back(Flow.indexOf(Block));
      Added.DependsOnId |= Subject.isLoopExiting(Block) && conditionOf(*Block) &&
                           Model.Uniform.of(conditionOf(*Block)) < Scope::Group &&
                           Model.Algebra.idsIn(conditionOf(*Block));
    }
    if (Notes.OnData || Notes.CutShort)
      Facts.Limits.push_back(
          {Notes.OnData ? Shortfall::Kind::DataLoop : Shortfall::Kind::Loop, Added.Where.Range});
    Facts.Loops.push_back(std::move(Added));
  }

  void addBarrier(const BarrierSite &Site) {
    Barrier &Added = Facts.Barriers.emplace_back(Site.Described);
    Added.Where = Model.Sources.find(Site.At->getDebugLoc(), SourceRole::Call).Where;
    Added.ProvablyConverged = Model.Uniform.ofGuards(Added.Block) >= Added.Joins;
  }

private:
  /// `Repeats` says that every group that gets here does alike.
  Basis basisOf(unsigned Block, Taint Own, bool Repeats, Assumptions &Assumed) const {
    Taint Path = Seen.Controls[Block];
    // Code that nothing reached rests on whatever turned the work-items away.
    if (!Seen.Visited[Block])
      for (const unsigned Guard : Flow.guardsOf(Block))
        Path |= Seen.Conditions[Guard];
    const Taint Marks = Own | Path;
    Assumed = guessesBehindCounts(Setting, Marks);
    if (Marks & (taint::Data | taint::Lost))
      return Basis::DataDependent;
    if (Assumed.any())
      return Basis::Assumed;
    bool Sampled = Block >= FirstUnsure || Marks & taint::Stale ||
                   (!Counted.EveryGroup && (!Repeats || Path & taint::Group));
    for (const Loop *Around = Flow.LoopTree.getLoopFor(Flow.Blocks[Block]); Around;
         Around = Around->getParentLoop())
      // Where a cycle has several ways in, it is open when its work-items get in step.
      Sampled |= Seen.Loops[Flow.indexOf(Around)].Sampled ||
                 Around->getHeader()->getTerminator()->hasMetadata(SyntheticMetadata);
    const bool Ragged = Setting.shapeOf(Setting.Run.lastGroup()) != Setting.Run.Local;
    return Sampled || (Ragged && !Counted.EveryGroup) ? Basis::Estimated : Basis::Exact;
  }

  std::optional<Stride> strideOf(const std::optional<Polynomial> &Slope) const {
    const auto Varies = [&](unsigned Each) {
      const Symbol &Part = Model.Algebra[Each];
      return Part.isItemId() || Model.Algebra.idsIn(Part.Source);
    };
    if (!Slope || Slope->mentions(Varies))
      return std::nullopt;
    std::optional<std::string> Text = Model.Algebra.text(*Slope);
    if (!Text)
      return std::nullopt;
    return Stride{std::move(*Text), valueOf(*Slope, Model, Setting),
                  Slope->asConstant().has_value()};
  }

  void addStrides(Access &Added, const AccessSite &Site) const {
    const Polynomial Address = Model.Algebra.addressOf(Site);
    if (const Loop *Around = Flow.loopOf(*Site.At))
      Added.LoopStride = strideOf(Model.Algebra.slope(Address, *Around));
    if (Added.Gather)
      return;
    if (Site.How != AccessSite::Via::AsyncCopy && !Added.ByContents)
      for (unsigned D = 0; D < Setting.Run.Global.Dimensions; ++D)
        Added.Strides[D] = strideOf(Model.Algebra.slope(Address, D));

    // A formula cannot see through control flow, so the lanes have the last word.
    const int64_t Step = Added.Worst.usualStep();
    const bool AlongRow = Setting.Run.Local[0] > 1 && std::popcount(Added.Worst.ActiveLanes) > 2;
    std::optional<Stride> &Along = Added.Strides[0];
    if (AlongRow && Along && Along->Bytes == 0 && Step != 0 && Setting.Run.Local[0] > 2)
      Along.reset();
    if (AlongRow && !Along && Added.Worst.stepsEvenly())
      Along = Stride{fmt::to_string(Step), Step};
  }

  Measurements &Facts;
  const Observed &In;
  const KernelModel &Model;
  const ControlFlow &Flow;
  const Scenario &Setting;
  const Census &Counted;
  const Counter &Seen;
  /// The first block at or after a cut-off.
  unsigned FirstUnsure = ~0U;
};

} // namespace

Measurements measure(const Observed &In, const StaticCosts &Costs) {
  const auto &[Model, Options, Setting, Counted] = In;
  const Inventory &Sites = Model.Sites;
  Measurements Facts{.Declared = Model.Subject.Declared, .Run = Setting.Run};
  Taint Used = 0;
  for (const Taint Marks : Counted.Seen.Conditions)
    Used |= Marks;
  for (const AccessNotes &Notes : Counted.Seen.Accesses)
    Used |= Notes.Address | Notes.Control;
  Facts.Assumed = guessesBehindCounts(Setting, Used);
  for (const Scenario::Value &Each : Setting.Inputs)
    Facts.Arguments[Each.Argument.Name] = Each.Argument.Value;
  for (const auto &[Number, Bits] : Setting.Samplers)
    Facts.Arguments[Facts.Declared.Parameters[Number].Name] = uint64_t{Bits};
  Facts.SingleItem = isSingleItem(Model);
  Facts.UsesChannels = Sites.UsesChannels;
  Facts.BoundToLocalSize = Facts.Declared.RequiredLocal || !Sites.Barriers.empty() ||
                           Sites.asks(Query::LocalId) || Sites.asks(Query::GroupId) ||
                           Sites.asks(Query::LocalSize) || Sites.asks(Query::LocalLinearId) ||
                           usesSubGroups(Model);
  Facts.AllowsNonUniformGroups = Model.Subject.AllowsNonUniformGroups;
  for (const MemoryObject &Object : Sites.Objects)
    if (llvm::isa_and_nonnull<llvm::AllocaInst>(Object.Root))
      Facts.PrivateBytes += Object.Described.Bytes.value_or(0);
  Facts.ArithmeticWidth = Costs.ArithmeticWidth;
  Facts.Optimised = Costs.Optimised;
  Facts.FromVendor = Costs.FromVendor;
  Facts.SlowOperations = Costs.SlowOperations;
  Facts.Features = Model.Subject.Features;
  Facts.Promotions = Costs.Promotions;
  std::tie(Facts.Work, Facts.Spills) = buildWorkload(In, Costs);

  for (const MemoryObject &Object : Model.Sites.Objects)
    Facts.Buffers.push_back(describeBuffer(Object, Options));
  if (!Setting.Contents.empty())
    for (const unsigned Object : steeringObjects(Model))
      Facts.Buffers[Object].Steers = true;
  for (const auto &[One, Other, Shift] : Options.Aliases) {
    const auto Number = [&](const std::string &Name) {
      return static_cast<unsigned>(std::ranges::find(Facts.Buffers, Name, &Buffer::Name) -
                                   Facts.Buffers.begin());
    };
    if (std::max(Number(One), Number(Other)) < Facts.Buffers.size())
      Facts.Aliases.push_back({Number(One), Number(Other), Shift});
  }
  Describer Writer(Facts, In);
  for (const auto [Site, Notes, Counts] :
       zip(Model.Sites.Accesses, Counted.Seen.Accesses, Counted.Totals.Accesses))
    Writer.addAccess(Site, Notes, Counts.Whole);
  for (const auto [Number, Block] : enumerate(Model.Flow.Blocks))
    if (conditionOf(*Block))
      Writer.addBranch(Number);
  for (const auto [Each, Notes] : zip(Model.Flow.Loops, Counted.Seen.Loops))
    Writer.addLoop(*Each, Notes);
  for (const BarrierSite &Site : Model.Sites.Barriers)
    Writer.addBarrier(Site);
  for (const CallBase *Call : Model.Sites.BlindCalls)
    Facts.Limits.push_back({Shortfall::Kind::Call,
                            Model.Sources.find(Call->getDebugLoc(), SourceRole::Call).Where.Range});
  KERNLINT_ASSERT(Facts.Work.Accesses.size() >= Facts.Accesses.size());
  return Facts;
}

} // namespace kernlint
