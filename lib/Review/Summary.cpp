#include "Summary.h"

#include "kernlint/Core/Lists.h"
#include "kernlint/Frontend/ClangVersions.h"
#include "kernlint/Model/Roofline.h"
#include "kernlint/Model/Slots.h"

#include <algorithm>

namespace kernlint {
namespace {

/// A term this large, as a share of the largest, shapes the estimate.
constexpr double MattersShare = 0.5;

/// Helpers that are inlined twice give one piece of source several entries.
template <typename Summary, typename Key>
Summary &entryFor(std::vector<Summary> &Entries, std::map<Key, size_t> &Known, const Key &Wanted,
                  Summary Fresh) {
  const auto [Entry, New] = Known.try_emplace(Wanted, Entries.size());
  return New ? Entries.emplace_back(std::move(Fresh)) : Entries[Entry->second];
}

void addAccesses(KernelSummary &Summary, const AnalysedKernel &Subject) {
  const KernelFacts &Kernel = Subject.Facts;
  const Basis Firmest = Subject.Source->alternatives().empty() ? Basis::Exact : Basis::Assumed;
  std::map<std::tuple<SourceRange, Space, AccessKind, unsigned>, size_t> Known;
  double Executions = 0;
  for (size_t I = 0; I < Kernel.Accesses.size(); ++I) {
    const Access &Each = Kernel.Accesses[I];
    const AccessWork &Work = Kernel.Work.Accesses[I];
    const auto Step = Each.Strides[0] ? std::optional(Each.Strides[0]->Text) : std::nullopt;
    AccessSummary &Entry = entryFor(Summary.Accesses, Known,
                                    {Each.Where.Range, Work.Memory, Work.Kind, Each.Shape.bytes()},
                                    {Each.Where.Range, Each.Where.Text, Work.Memory, Work.Kind,
                                     Each.Shape.bytes(), Step, Each.RestsOn, Traffic{}});
    Entry.RestsOn = std::max({Entry.RestsOn, Each.RestsOn, Firmest});
    if (Entry.Sample.Addresses.empty())
      Entry.Sample = Each.Worst;
    if (Entry.Stride != Step)
      Entry.Stride.reset();
    if (Each.Gather || Work.Memory == Space::Image)
      Entry.Predicted.reset();
    else if (Entry.Predicted)
      Entry.Predicted->add(Work.Issued, 1);
    if (Work.Memory != Space::Local) {
      Executions += Kernel.Work.Blocks[Work.Block].Runs.Items;
      Summary.BytesPerItem += Kernel.Work.Blocks[Work.Block].Runs.Items * Each.Shape.bytes();
    }
  }
  Summary.MemoryWidth = Executions > 0 ? Summary.BytesPerItem / Executions : 0;
  Summary.BytesPerItem /= Kernel.Work.items();
}

void addBranches(KernelSummary &Summary, const KernelFacts &Kernel) {
  std::map<SourceRange, size_t> Known;
  for (const Branch &Each : Kernel.Branches) {
    if (Each.Synthetic)
      continue;
    BranchSummary &Entry =
        entryFor(Summary.Branches, Known, Each.Where.Range,
                 {Each.Where.Range, Each.Where.Text, Each.ExitsLoop.has_value()});
    Entry.UniformIn = std::min(Entry.UniformIn, Each.UniformIn);
    Entry.RestsOn = std::max(Entry.RestsOn, Each.RestsOn);
    Entry.OnData |= Each.OnData;
    Entry.Predicted.Executions += Kernel.Work.Blocks[Each.Block].Runs.Warps;
    Entry.Predicted.Splits += Each.Splits;
  }
  for (const BranchSummary &Each : Summary.Branches)
    if (Each.Predicted.Splits > 0 && !Each.OnData)
      ++(Each.LoopTest ? Summary.DivergentLoops : Summary.DivergentBranches);
}

void addBarriers(KernelSummary &Summary, const KernelFacts &Kernel) {
  using Reach = BarrierSummary::Reach;
  for (const Barrier &Each : Kernel.Barriers) {
    const double PerGroup = Kernel.Work.Blocks[Each.Block].Runs.Groups / Kernel.Work.Groups;
    const Reach Who = Kernel.diverges(&Each - Kernel.Barriers.data()) ? Reach::Some
                      : PerGroup == 0                                 ? Reach::None
                      : Each.ProvablyConverged                        ? Reach::All
                                                                      : Reach::AllSampled;
    Summary.Barriers.push_back({Each.Where.Range, Each.Function, Who, PerGroup});
    Summary.BarriersPerGroup += PerGroup;
  }
}

/// Nothing bounds what a loop on data, or the addresses of a gather, may cost.
bool restsOnData(const KernelFacts &Kernel) {
  return std::ranges::count(Kernel.Limits, Shortfall::Kind::DataLoop, &Shortfall::Is) ||
         std::ranges::any_of(Kernel.Branches,
                             [&](const Branch &Each) {
                               return Each.OnData && Each.ExitsLoop &&
                                      Kernel.Work.Blocks[Each.Block].Runs.Warps > 0;
                             }) ||
         std::ranges::any_of(Kernel.Accesses, [](const Access &Each) { return Each.Gather; });
}

CompiledKernel describeCompiled(const AnalysedKernel &Subject) {
  const Allocation &Given = Subject.Time.Allocated;
  CompiledKernel Result = Subject.Facts.FromVendor.value_or(CompiledKernel{
      .Registers = Given.Registers,
      .SpillBytes = Given.SpillBytes,
      .ScratchBytes = Given.SpillBytes + static_cast<unsigned>(Subject.Facts.Work.PrivateBytes),
      .By = "estimate"});
  Result.Lanes = Result.Lanes.value_or(Subject.target().Lanes);
  return Result;
}

void addTime(KernelSummary &Summary, const AnalysedKernel &Subject) {
  const Estimate &Time = Subject.Time;
  Summary.Seconds = Time.Seconds;
  Summary.Bound = toString(Time.Bound);
  Summary.GroupsPerUnit = Time.Resident.GroupsPerUnit;
  Summary.WarpsPerUnit = Time.Resident.GroupsPerUnit * Time.Resident.WarpsPerGroup;
  Summary.Fills = Time.Resident.Fills;
  Summary.LikelySeconds = likelySeconds(Time, Subject.target());
  Summary.LowerBound = restsOnData(Subject.Facts);
  Summary.Roof = rooflineOf(Subject.Facts.Work, Time, Subject.target());
  if (Subject.Facts.FromVendor || Subject.target().Kind == DeviceKind::Gpu)
    Summary.Compiled = describeCompiled(Subject);
  for (size_t I = 0; I < LimitCount; ++I) {
    const auto Which = static_cast<Limit>(I);
    Summary.Terms.push_back({toString(Which), Time[Which]});
    if (Time[Which] >= MattersShare * Time[Time.Bound])
      for (const std::string &Key : guessesBehind(Which, Subject.target()))
        addOnce(Summary.GuessedFigures, Key);
  }
}

} // namespace

KernelSummary summarize(const AnalysedKernel &Subject, const std::string &Case, bool Itemize) {
  const KernelFacts &Kernel = Subject.Facts;
  const Workload &Work = Kernel.Work;
  KernelSummary Summary{.Name = Kernel.Declared.Name,
                        .Target = Subject.target().Name,
                        .Range = Kernel.Declared.Range,
                        .Run = Kernel.Run,
                        .StandIns = Kernel.Assumed.Values,

                        .ArithmeticWidth = Kernel.ArithmeticWidth,
                        .ActiveLanes = laneUse(Work, allBlocks(Work), Subject.target()) *
                                       Subject.target().Lanes,
                        .Lanes = Subject.target().Lanes,
                        .LocalBytes = static_cast<int64_t>(Work.LocalBytes),
                        .PrivateBytes = Kernel.PrivateBytes,
                        .Case = Case,
                        .Model = modelName(Subject.target()) + optimiserSuffix(),
                        .Lines = Itemize ? Subject.lines() : std::vector<LineCost>(),
                        .GranuleBytes = Subject.target().GranuleBytes,
                        .Banks = Subject.target().Banks};
  for (const BlockWork &Block : Work.Blocks)
    Summary.OperationsPerItem.add(Block.Cost, Block.Runs.Items / Work.items());
  addAccesses(Summary, Subject);
  addBranches(Summary, Kernel);
  addBarriers(Summary, Kernel);
  std::ranges::stable_sort(Summary.Accesses, {},
                           [](auto &Each) { return std::tie(Each.Range.File, Each.Range.Line); });
  std::ranges::stable_sort(Summary.Branches, {}, &BranchSummary::Range);
  std::ranges::stable_sort(Summary.Barriers, {}, &BarrierSummary::Range);
  addTime(Summary, Subject);
  return Summary;
}

} // namespace kernlint
