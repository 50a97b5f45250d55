#include "Parts.h"

#include "kernlint/Lanes/Guess.h"

#include <algorithm>

namespace kernlint {
namespace {

/// An image's layout is the driver's secret, and is taken to suit the access. Unless its size is
/// given, it has one pixel for each work-item.
void addImageTraffic(Workload &Work, const KernelModel &Model, const LaunchOptions &Options) {
  const Profile &Target = Model.Target;
  std::vector<double> Visits(Work.Buffers.size());
  for (const AccessSite &Site : Model.Sites.Accesses)
    Visits[Site.Object] += Work.Blocks[Site.Block].Runs.Items / Work.items();
  for (const auto [Site, Access] : llvm::zip(Model.Sites.Accesses, Work.Accesses)) {
    if (Site.How != AccessSite::Via::Image)
      continue;
    const Executions &Runs = Work.Blocks[Site.Block].Runs;
    const auto Given = Options.Images.find(Model.Sites.Objects[Site.Object].Described.Name);
    const bool Known = Given != Options.Images.end();
    const double Pixels = Known ? static_cast<double>(Given->second.Pixels.count()) : Work.items();
    const double PixelBytes =
        (Known ? Given->second.PixelBytes : std::nullopt).value_or(Site.Shape.bytes());
    const double Bytes = Runs.Items * PixelBytes;
    const double Fresh = Bytes / std::max(1.0, Visits[Site.Object] * Work.items() / Pixels);
    Access.Issued = denseTraffic(Runs.Warps, Bytes, Target);
    Access.FreshGranules = Fresh / Target.GranuleBytes;
    Access.FreshBursts = Fresh / Target.BurstBytes;
    Access.FreshLines = Fresh / Target.LineBytes;
    Work.Buffers[Site.Object] = {Pixels * PixelBytes, Pixels * PixelBytes};
  }
}

double tripsOf(const llvm::Loop &Subject, const Workload &Work, const ControlFlow &Flow) {
  const auto Warps = [&](const llvm::BasicBlock *Block) {
    return Block ? Work.Blocks[Flow.indexOf(Block)].Runs.Warps : 0;
  };
  const double Entries = Warps(Subject.getLoopPreheader());
  return Entries > 0 ? std::max(1.0, Warps(Subject.getLoopLatch()) / Entries) : 1;
}

/// A loop of unknown length that is too short for its unrolled body runs trip by trip.
void overlapTrips(Workload &Work, const KernelModel &Model, const StaticCosts &Costs) {
  for (const auto [Block, Counts] : llvm::zip(Model.Flow.Blocks, Work.Blocks)) {
    const llvm::Loop *Around = Model.Flow.LoopTree.getLoopFor(Block);
    if (!Around)
      continue;
    const double Trips = tripsOf(*Around, Work, Model.Flow);
    if (Trips >= UsualUnrolling || Model.Changes.isUnrolled(*Around))
      Counts.LoadRounds /= std::min(Trips, Costs.TripsInFlight[Model.Flow.indexOf(Around)]);
  }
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
    Described.Pixels = Image->second.Pixels;
  return Described;
}

std::pair<Workload, std::vector<SpilledArray>> buildWorkload(const Observed &In,
                                                             const StaticCosts &Costs) {
  const auto &[Model, Options, Setting, Counted] = In;
  const KernelDeclaration &Declared = Model.Subject.Declared;
  Workload Work{.Groups = static_cast<double>(Setting.Run.groups().count()),
                .GroupSize = static_cast<double>(Setting.Run.Local.count()),
                .Blocks = Costs.Blocks};
  for (const auto &Factor : {Declared.SimdWorkItems, Declared.ComputeUnits})
    Work.ItemsPerClock *= static_cast<double>(Factor ? std::max<int64_t>(1, Factor->Value) : 1);
  for (const auto [Block, Runs] : llvm::zip(Work.Blocks, Counted.Totals.Blocks))
    Block.Runs = Runs;
  overlapTrips(Work, Model, Costs);

  std::vector<std::array<AccessNotes, 2>> Reach(Model.Sites.Objects.size());
  for (const auto [Site, Counts, Notes, Spared] : llvm::zip(
           Model.Sites.Accesses, Counted.Totals.Accesses, Counted.Seen.Accesses, Costs.Reused)) {
    AccessWork Access{Site.Memory, Site.Kind, Site.Block, Site.Object, Counts.Issued};
    addFootprint(Access, Notes, Counts.Whole, Model.Target);
    Access.ShareMade = Spared.Echoes ? 0 : 1;
    for (const llvm::Loop *Each : Spared.Across)
      Access.ShareMade /= tripsOf(*Each, Work, Model.Flow);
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
  addImageTraffic(Work, Model, Options);
  addAtomicQueues(Work, In);
  std::vector<SpilledArray> Spills = addSpills(Work, Model);
  return {std::move(Work), std::move(Spills)};
}

} // namespace kernlint
