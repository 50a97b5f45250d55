// Steps that keep a value near at hand: in a register, in a tile, or in a group's own bins.
#include "Advisor.h"

#include <algorithm>
#include <bit>

namespace kernlint {
namespace {

/// With fewer trips or sharers than this, the saving does not pay for the rewrite.
constexpr double LeastRepeats = 4;
/// A larger block has to gain this much more than a smaller one, for the registers that it risks.
constexpr double WorthALargerBlock = 1.15;

bool staysPut(const Access &Subject) {
  return Subject.LoopStride && Subject.LoopStride->IsConstant && Subject.LoopStride->Bytes == 0;
}

/// Work-items below each other load some of the same, as with a window that slides.
bool slides(const Reuse &Loads) { return !Loads.Shared[1] && Loads.InColumn.back() < 1; }

bool isRepeated(const KernelFacts &Kernel, unsigned Number) {
  const AccessWork &Load = Kernel.Work.Accesses[Number];
  return Kernel.Work.Blocks[Load.Block].Runs.Items * Load.ShareMade >=
         LeastRepeats * Kernel.Work.items();
}

void tile(Advisor &A, const Extent &Shape, const std::vector<Reuse> &Shared) {
  cure::Factors Sharers;
  std::vector<unsigned> Loads;
  for (unsigned I = 0; I < Shared.size(); ++I) {
    const AccessWork &Each = A.Kernel.Work.Accesses[I];
    // What all work-items load alike comes cheaply from a cache as it is.
    if (Each.Memory == Space::Global && Shared[I].InGroup >= LeastRepeats &&
        !A.Kernel.Accesses[I].UniformAddress && (isRepeated(A.Kernel, I) || slides(Shared[I]))) {
      Sharers[I] = Shared[I].InGroup;
      Loads.push_back(I);
    }
  }
  if (Loads.empty() || !A.Target.Banks)
    return;
  const bool Regroups = Shape != A.Kernel.Run.Local;
  A.Steps.push_back(
      {"tile",
       fmt::format("tile {} through local memory{}", A.buffersOf(Loads),
                   Regroups ? ", in groups of " + toString(Shape) : ""),
       A.gain(tiled(A.Kernel, Sharers), Regroups ? A.Subject.workloadIn(Shape) : A.Kernel.Work),
       A.placesOf(Loads),
       {"tile[ly][lx] = ...;  // each work-item loads its part of the group's tile",
        "barrier(CLK_LOCAL_MEM_FENCE);", "...                  // compute from the tile",
        "barrier(CLK_LOCAL_MEM_FENCE);  // before the next tile"}});
}

/// What is left of each access, for the same results, if a work-item makes `Across` x `Down`.
cure::Factors sharesOf(const KernelFacts &Kernel, const std::vector<Reuse> &Shared, unsigned Across,
                       unsigned Down) {
  cure::Factors Shares;
  double Loaded = 0;
  double Kept = 0;
  for (unsigned I = 0; I < Shared.size(); ++I) {
    Shares[I] = Shared[I].InColumn[std::countr_zero(Down)] / (Shared[I].Shared[0] ? Across : 1);
    if (const AccessWork &Each = Kernel.Work.Accesses[I];
        Each.Kind == AccessKind::Load && Each.Memory != Space::Local) {
      Loaded += Each.Issued.Requests;
      Kept += Each.Issued.Requests * Shares[I];
    }
  }
  // A tile takes as many stores as there are loads to fill it.
  for (unsigned I = 0; I < Shared.size() && Loaded > 0; ++I)
    if (const AccessWork &Each = Kernel.Work.Accesses[I];
        Each.Kind == AccessKind::Store && Each.Memory == Space::Local)
      Shares[I] = Kept / Loaded;
  return Shares;
}

void block(Advisor &A, const std::vector<Reuse> &Shared) {
  const Extent Groups = A.Kernel.Run.groups();
  NextStep Best{.Id = "register-block"};
  for (const auto &[Across, Down] :
       {std::pair(1U, 2U), {2, 1}, {2, 2}, {1, 4}, {4, 1}, {1, 8}, {8, 1}, {4, 4}, {8, 8}}) {
    if (Across > Groups[0] || Down > Groups[1])
      continue;
    const cure::Factors Shares = sharesOf(A.Kernel, Shared, Across, Down);
    std::vector<unsigned> Fewer;
    double Requests = 0;
    double Saved = 0;
    for (const auto &[Number, Share] : Shares) {
      const AccessWork &Each = A.Kernel.Work.Accesses[Number];
      Requests += Each.made().Requests;
      // A parameter that each work-item loads once is no reason to block.
      if (Share < 1 && Each.Kind == AccessKind::Load && Each.made().Requests > 0 &&
          (slides(Shared[Number]) || isRepeated(A.Kernel, Number))) {
        Saved += Each.made().Requests * (1 - Share);
        Fewer.push_back(Number);
      }
    }
    // Without reuse it would only be more work for each work-item, which is dispatch-bound's cure.
    if (Fewer.empty() || Saved < Requests / 4)
      continue;
    const double Gain = A.gain(cure::blockInRegisters(Shares, Across * Down));
    if (Gain < Best.Gain * WorthALargerBlock)
      continue;
    std::ranges::stable_sort(Fewer, std::greater(),
                             [&](unsigned Each) { return A.Subject.Time.Shares.Accesses[Each]; });
    Best.Gain = Gain;
    Best.Places = A.placesOf(Fewer);
    Best.Title = fmt::format("block in registers: let one work-item do the work of {}x{}, which "
                             "share their loads of {}",
                             Across, Down, A.buffersOf(Fewer));
    Best.Sketch = {
        fmt::format("float sum[{}][{}] = {{0}};  // and launch 1/{} of the work-items", Down,
                    Across, Across * Down),
        Across > 1 ? "// result [j][i] is in row y * " + fmt::to_string(Down) +
                         " + j, in column x + i * get_local_size(0)"
                   : fmt::format("// result [j] is in row y * {} + j", Down),
        "// in the loop, load each value once, and use it for every result that needs it"};
  }
  if (!Best.Places.empty())
    A.Steps.push_back(std::move(Best));
}

} // namespace

void holdSums(Advisor &A) {
  const KernelFacts &Kernel = A.Kernel;
  for (unsigned Store = 0; Store < Kernel.Accesses.size(); ++Store) {
    const Access &Subject = Kernel.Accesses[Store];
    const AccessWork &Work = Kernel.Work.Accesses[Store];
    if (Work.Kind != AccessKind::Store || Subject.Atomic || !staysPut(Subject) ||
        Work.ShareMade < 0.5)
      continue;
    const LoopFacts *Loop = loopAround(Kernel, Work.Block);
    if (!Loop || hasBarrier(Kernel, *Loop) || tripsOf(Kernel, *Loop) < LeastRepeats)
      continue;
    cure::Numbers Same;
    for (unsigned I = 0; I < Kernel.Accesses.size(); ++I)
      if (Kernel.Accesses[I].Where.Text == Subject.Where.Text &&
          std::ranges::count(Loop->Blocks, Kernel.Work.Accesses[I].Block))
        Same.push_back(I);
    const std::string Element = shortened(Subject.Where.Text, 40);
    A.Steps.push_back(
        {.Id = "register-sum",
         .Title = fmt::format("keep the sum for {} in a register", inQuotes(Subject.Where.Text)),
         .Gain = A.gain(cure::holdInRegister(Same, Loop->Blocks, tripsOf(Kernel, *Loop))),
         .Places = {Subject.Where.Range},
         .Sketch = {fmt::format("sum = {};", Element), "for (...) sum += ...;",
                    fmt::format("{} = sum;", Element)},
         .Plan = {FixPlan::Kind::RegisterSum, Subject.Where.Range, Loop->Where.Range}});
  }
}

void shareLoads(Advisor &A) {
  const Extent Shape = tileShape(A.Kernel, A.Target);
  const std::vector<Reuse> Shared = A.Subject.reuseIn(Shape);
  tile(A, Shape, Shared);
  // A tree makes one result for its group, and none for a work-item to have more of.
  if (std::ranges::none_of(A.Kernel.Branches, &Branch::NarrowsByRounds))
    block(A, Shared);
}

void keepBinsLocal(Advisor &A) {
  for (const auto &[Number, Count, Coarsening, InLocalMemory] : findBins(A.Kernel, A.Target))
    A.Steps.push_back(
        {"local-bins",
         fmt::format("keep the bins of {} in local memory{}", A.buffersOf({Number}),
                     Coarsening > 1
                         ? fmt::format(", and give each work-item {} elements", amount(Coarsening))
                         : ""),
         A.gain(InLocalMemory),
         A.placesOf({Number}),
         {fmt::format("local uint bins[{}];  // clear them, then a barrier", Count),
          "for (i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&bins[...]);",
          "// after a barrier, add each bin to its global counter once"}});
}

} // namespace kernlint
