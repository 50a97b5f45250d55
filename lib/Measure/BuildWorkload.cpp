#include "Parts.h"

#include "kernlint/Lanes/Guess.h"
#include "kernlint/Model/Estimate.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace kernlint {
namespace {

double tripsOf(const llvm::Loop &Subject, const Workload &Work, const ControlFlow &Flow) {
  const auto Warps = [&](const llvm::BasicBlock *Block) {
    return Block ? Work.Blocks[Flow.indexOf(Block)].Runs.Warps : 0;
  };
  const double Entries = Warps(Subject.getLoopPreheader());
  return Entries > 0 ? std::max(1.0, Warps(Subject.getLoopLatch()) / Entries) : 1;
}

double runsOf(const StaticCosts::Issue &Made, const Workload &Work) {
  return Made.Times * Work.Blocks[Made.Block].Runs.Warps;
}

/// The transactions of one wide request, over those of the narrow ones that it replaces.
double mergedTraffic(const AccessSite &Site, const WarpSample &Warp, double Merged,
                     const Profile &Target) {
  if (!Warp.ActiveLanes)
    return 1 / Merged;
  const auto Bytes = static_cast<unsigned>(Site.Shape.bytes() * Merged);
  const int64_t Offset = Warp.Addresses[std::countr_zero(Warp.ActiveLanes)] % Bytes;
  std::vector<int64_t> Starts = Warp.Addresses;
  for (int64_t &Each : Starts)
    Each -= Offset;
  const auto Count = [&](unsigned Width) {
    const Piece Whole{0, Width};
    return countTraffic({Starts, Warp.ActiveLanes, Site.Memory, Site.Kind}, {&Whole, 1}, Target)
        .Transactions;
  };
  return std::min(1.0, Count(Bytes) / (Merged * Count(Site.Shape.bytes())));
}

/// The share of the lanes whose address differs from those of the neighbours that could share it.
double ownShare(const WarpSample &Warp, const Profile &Target) {
  const unsigned Together = Target.BroadcastLanes;
  if (Together <= 1 || !Warp.ActiveLanes)
    return 1;
  std::set<std::pair<unsigned, int64_t>> Distinct;
  for (uint64_t Left = Warp.ActiveLanes; Left; Left &= Left - 1)
    Distinct.emplace(std::countr_zero(Left) / Together, Warp.Addresses[std::countr_zero(Left)]);
  return static_cast<double>(Distinct.size()) / std::popcount(Warp.ActiveLanes);
}

/// The lanes have counted each access as it is written. This says how much of that is left.
void applyIssues(Workload &Work, const Observed &In, const StaticCosts &Costs,
                 const std::vector<unsigned> &AccessOf) {
  const Inventory &Sites = In.Model.Sites;
  std::vector<double> Requests(Work.Accesses.size());
  std::vector<double> Served(Work.Accesses.size());
  for (const StaticCosts::Issue &Each : Costs.Issues) {
    if (Each.Times == 0)
      continue;
    Requests[AccessOf[Each.Site]] += runsOf(Each, Work) * Each.Part;
    Served[AccessOf[Each.Site]] += runsOf(Each, Work) * Each.Part * Each.Merged;
  }
  for (const auto [Number, Access] : llvm::enumerate(Work.Accesses)) {
    const double Written = Work.Blocks[Access.Block].Runs.Warps;
    if (Written <= 0)
      continue;
    Access.ShareMade = std::min(1.0, Served[Number] / Written);
    if (Served[Number] <= Requests[Number] || Number >= Sites.Accesses.size())
      continue;
    Access.Merged = Served[Number] / Requests[Number];
    Access.MergedTraffic =
        mergedTraffic(Sites.Accesses[Number], In.Counted.Seen.Accesses[Number].Worst,
                      std::round(Access.Merged), In.Model.Target);
  }
}

/// How many times as often a block's loads are waited for as the listing has it. A loop that is too
/// short for its unrolled body runs trip by trip. A draft has unrolled nothing, but expects it.
double stretchOf(unsigned Block, const Workload &Work, const KernelModel &Model,
                 const StaticCosts &Costs) {
  const llvm::Loop *Around = Model.Flow.LoopTree.getLoopFor(Model.Flow.Blocks[Block]);
  if (Around && !Costs.Optimised)
    return 1 / std::min<double>(UsualUnrolling, tripsOf(*Around, Work, Model.Flow));
  for (; Around; Around = Around->getParentLoop()) {
    if (const double Copies = Costs.Unrolling[Model.Flow.indexOf(Around)]; Copies > 1) {
      const double Trips = tripsOf(*Around, Work, Model.Flow);
      return Trips < UsualUnrolling ? Copies : std::max(1.0, Copies / Trips);
    }
  }
  return 1;
}

void addRounds(Workload &Work, const KernelModel &Model, const StaticCosts &Costs,
               const std::vector<unsigned> &AccessOf) {
  for (const std::vector<unsigned> &Members : Costs.Rounds) {
    const StaticCosts::Issue &Busiest = Costs.Issues[std::ranges::max(
        Members, {}, [&](unsigned Each) { return runsOf(Costs.Issues[Each], Work); })];
    if (runsOf(Busiest, Work) <= 0)
      continue;
    const double Stretch = stretchOf(Busiest.Block, Work, Model, Costs);
    std::map<unsigned, double> Loads;
    for (const unsigned Member : Members) {
      const StaticCosts::Issue &Each = Costs.Issues[Member];
      if (runsOf(Each, Work) > 0)
        Loads[AccessOf[Each.Site]] +=
            Each.Part * runsOf(Each, Work) / runsOf(Busiest, Work) / Stretch;
    }
    LoadRound Added{Busiest.Block, Busiest.Times * Stretch, {Loads.begin(), Loads.end()}};
    if (!Work.Rounds.empty() && Work.Rounds.back().Block == Added.Block &&
        Work.Rounds.back().Loads == Added.Loads)
      Work.Rounds.back().Times += Added.Times;
    else
      Work.Rounds.push_back(std::move(Added));
  }
}

/// A tool that tells only some of its figures leaves the others to the live values.
Allocation allocationBy(const CompiledKernel &Told, const Workload &Work, const Profile &Target) {
  const Allocation Own = allocate(Work, Target);
  return {Told.Registers.value_or(Own.Registers),
          Told.SpillBytes.value_or(
              std::min(Own.SpillBytes, Told.ScratchBytes.value_or(Own.SpillBytes)))};
}

void addFootprint(AccessWork &Access, const AccessNotes &Notes, const Traffic &Whole,
                  const Profile &Target) {
  if (Notes.Traced > 0) {
    const double Scale = Whole.Transactions / Notes.Traced;
    Access.FreshGranules = Notes.Fresh[0] * Scale;
    Access.FreshBursts = Notes.Fresh[1] * Scale;
    Access.FreshLines = Notes.Fresh[2] * Scale;
    return;
  }
  // A gather is given the benefit of the doubt: it fetches no more than it uses.
  const bool Gathers = Notes.Address & taint::Noise;
  Access.FreshGranules = Gathers ? Whole.Ideal : Whole.Transactions;
  Access.FreshBursts = Access.FreshGranules * Target.GranuleBytes / Target.BurstBytes;
  Access.FreshLines = Whole.Lines;
}

} // namespace

Buffer describeBuffer(const MemoryObject &Object, const LaunchOptions &Options) {
  Buffer Described = Object.Described;
  const auto Given = Options.Buffers.find(Described.Name);
  if (llvm::isa_and_nonnull<llvm::Argument>(Object.Root) && Given != Options.Buffers.end()) {
    Described.Extents = {Given->second};
    Described.Bytes = Given->second * Described.ElementBytes;
  }
  if (const auto Image = Options.Images.find(Described.Name); Image != Options.Images.end())
    Described.Image = Image->second;
  if (const auto Held = Options.Contents.find(Described.Name);
      llvm::isa_and_nonnull<llvm::Argument>(Object.Root) && Held != Options.Contents.end())
    Described.Contents = Held->second;
  return Described;
}

std::pair<Workload, std::vector<SpilledArray>> buildWorkload(const Observed &In,
                                                             const StaticCosts &Costs) {
  const auto &[Model, Options, Setting, Counted] = In;
  const KernelDeclaration &Declared = Model.Subject.Declared;
  Workload Work{.Groups = static_cast<double>(Setting.Run.groups().count()),
                .GroupSize = static_cast<double>(Setting.Run.Local.count()),
                .Blocks = Costs.Blocks,
                .WordsInFlight = Costs.WordsInFlight,
                .Sized = Setting.Run.GlobalGiven};
  for (const auto &Factor : {Declared.SimdWorkItems, Declared.ComputeUnits})
    Work.ItemsPerClock *= static_cast<double>(Factor ? std::max<int64_t>(1, Factor->Value) : 1);
  for (const auto [Block, Runs] : llvm::zip(Work.Blocks, Counted.Totals.Blocks))
    Block.Runs = Runs;
  if (Costs.FromVendor)
    Work.Allocated = allocationBy(*Costs.FromVendor, Work, Model.Target);

  std::vector<std::array<AccessNotes, 2>> Reach(Model.Sites.Objects.size());
  for (const auto [Site, Counts, Notes] :
       llvm::zip(Model.Sites.Accesses, Counted.Totals.Accesses, Counted.Seen.Accesses)) {
    AccessWork Access{Site.Memory, Site.Kind, Site.Block, Site.Object, Counts.Issued};
    addFootprint(Access, Notes, Counts.Whole, Model.Target);
    Access.LaneBytes = ownShare(Notes.Worst, Model.Target) *
                       std::min(Site.Shape.bytes(),
                                splitAccess(Site.Shape, Site.Kind, Model.Target).front().Bytes);
    Access.Broadcast =
        Site.Kind == AccessKind::Load && !Site.Row && !Site.Count &&
        (Site.Memory == Space::Constant ||
         (Site.Memory == Space::Global && !Model.Sites.Objects[Site.Object].Written)) &&
        Model.Uniform.of(Site.Pointer) >= Scope::Warp &&
        (!Site.Index || Model.Uniform.of(Site.Index) >= Scope::Warp);
    Work.Accesses.push_back(Access);
    if (Counts.Issued.Requests > 0) {
      AccessNotes &Joined = Reach[Site.Object][Site.Kind == AccessKind::Load ? 0 : 1];
      Joined.Low = std::min(Joined.Low, Notes.Low);
      Joined.High = std::max(Joined.High, Notes.High);
      Joined.Address |= Notes.Address;
    }
  }

  for (const auto [Object, Sides] : llvm::zip(Model.Sites.Objects, Reach)) {
    const Buffer Described = describeBuffer(Object, Options);
    const auto Span = [&](const AccessNotes &Side) {
      // The range of stand-in addresses says nothing about the size of the real array.
      return Side.Address & (taint::Memory | taint::Data)
                 ? static_cast<double>(Described.Bytes.value_or(INT64_MAX))
                 : Side.span() + Model.Target.BurstBytes;
    };
    Work.Buffers.push_back({Span(Sides[0]), Span(Sides[1])});
    // A local argument of unknown size is as large as the kernel was seen to use it.
    const auto Used = [](const AccessNotes &Side) {
      return Side.Address & taint::Unreliable ? 0 : Side.High + 1;
    };
    if (Described.Memory == Space::Local)
      Work.LocalBytes += static_cast<double>(Described.Bytes.value_or(std::clamp<int64_t>(
          std::max(Used(Sides[0]), Used(Sides[1])), 0,
          (Sides[0].Address | Sides[1].Address) & taint::Inputs || !Setting.Run.localIsFixed()
              ? 16 * Setting.Run.Local.count()
              : Model.Target.LocalBytesPerGroup)));
  }
  addImageTraffic(Work, In);
  addAtomicQueues(Work, In);
  std::vector<unsigned> AccessOf(Model.Sites.Accesses.size());
  std::iota(AccessOf.begin(), AccessOf.end(), 0);
  std::vector<SpilledArray> Spills = addArrayTraffic(Work, Model, Costs, AccessOf);
  applyIssues(Work, In, Costs, AccessOf);
  addRounds(Work, Model, Costs, AccessOf);
  return {std::move(Work), std::move(Spills)};
}

} // namespace kernlint
