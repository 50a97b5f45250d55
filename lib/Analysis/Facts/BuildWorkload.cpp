#include "Facts/Finders.h"

#include "Guess/Guess.h"

namespace kernlint {
namespace {

double spanOf(const AccessNotes &Notes) {
  return Notes.High < Notes.Low ? 0 : static_cast<double>(Notes.High - Notes.Low + 1);
}

/// An image's layout is the driver's secret. It is taken to suit the access, and to have one pixel
/// for each work-item.
void addImageTraffic(Workload &Work, const KernelModel &Model) {
  const Profile &Target = Model.Target;
  std::vector<double> Visits(Work.Buffers.size());
  for (const AccessSite &Site : Model.Sites.Accesses)
    Visits[Site.Object] += Work.Blocks[Site.Block].Runs.Items / Work.items();
  for (const auto [Site, Access] : llvm::zip(Model.Sites.Accesses, Work.Accesses)) {
    if (Site.How != AccessSite::Via::Image)
      continue;
    const Executions &Runs = Work.Blocks[Site.Block].Runs;
    const double Bytes = Runs.Items * Site.Shape.bytes();
    const double Fresh = Bytes / std::max(1.0, Visits[Site.Object]);
    Access.Issued = {Runs.Warps, Bytes / Target.GranuleBytes, Bytes / Target.GranuleBytes,
                     Bytes / Target.LineBytes, Bytes};
    Access.FreshGranules = Fresh / Target.GranuleBytes;
    Access.FreshBursts = Fresh / Target.BurstBytes;
    Access.FreshLines = Fresh / Target.LineBytes;
    Work.Buffers[Site.Object] = {Work.items() * Site.Shape.bytes(),
                                 Work.items() * Site.Shape.bytes()};
  }
}

double queuedAtomics(const AccessSite &Site, const AccessNotes &Notes, const Traffic &Issued,
                     const Executions &Runs, const KernelModel &Model) {
  // Where a compiler sees that a warp has one address, it combines the lanes first.
  const bool Combined = Model.Uniform.of(Site.Pointer) >= Scope::Warp;
  const double Operations = Combined ? Runs.Warps : Runs.Items;
  const double Bytes = Site.Shape.bytes();
  if (Operations <= 0)
    return 0;
  // Local atomics queue only within their warp.
  if (Site.Memory == Space::Local)
    return Operations * Issued.Requests * Bytes / Issued.Bytes;
  return Operations * Bytes / spanOf(Notes);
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
  return Described;
}

Workload buildWorkload(const KernelModel &Model, const LaunchOptions &Options,
                       const Scenario &Setting, const Census &Counted) {
  const KernelDeclaration &Declared = Model.Subject.Declared;
  Workload Work{.Groups = static_cast<double>(Setting.Run.groups().count()),
                .GroupSize = static_cast<double>(Setting.Run.Local.count()),
                .Blocks = Model.Costs.Blocks};
  for (const auto &Factor : {Declared.SimdWorkItems, Declared.ComputeUnits})
    Work.ItemsPerClock *= static_cast<double>(Factor ? std::max<int64_t>(1, Factor->Value) : 1);
  for (const auto [Block, Runs] : llvm::zip(Work.Blocks, Counted.Totals.Blocks))
    Block.Runs = Runs;

  std::vector<std::array<AccessNotes, 2>> Reach(Model.Sites.Objects.size());
  for (const auto [Site, Counts, Notes] :
       llvm::zip(Model.Sites.Accesses, Counted.Totals.Accesses, Counted.Seen.Accesses)) {
    AccessWork Access{Site.Memory, Site.Kind, Site.Block, Site.Object, Counts.Issued};
    addFootprint(Access, Notes, Counts.Whole, Model.Target);
    if (Site.Kind == AccessKind::Atomic)
      Access.Queued =
          queuedAtomics(Site, Notes, Counts.Issued, Work.Blocks[Site.Block].Runs, Model);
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
                 : spanOf(Side) + Model.Target.BurstBytes;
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
  addImageTraffic(Work, Model);
  return Work;
}

} // namespace kernlint
