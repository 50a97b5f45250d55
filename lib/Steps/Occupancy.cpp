// Steps that keep more of the device busy with the same work.
#include "Advisor.h"

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

/// Another local size has to win by this much, which is about the noise of a measurement.
constexpr double WorthChanging = 1.03;
/// A compiler that is pressed gives up about this share of its registers before it spills.
constexpr double SpareRegisters = 0.25;

std::vector<Extent> usualShapes(const Launch &Run, const Profile &Target, int64_t Largest) {
  const int64_t Usual = Target.UsualGroupSize;
  std::vector<Index> Shapes = {
      {Usual, 1, 1}, {Usual / 2, 1, 1}, {Usual / 4, 1, 1}, {2 * Usual, 1, 1}, {4 * Usual, 1, 1}};
  for (int64_t Width = Usual / 2; Width >= 1 && Run.Global[1] > 1; Width /= 2)
    Shapes.push_back({Width, Usual / Width, 1});
  std::vector<Extent> Fitting;
  for (const Index &Shape : Shapes)
    if (const Extent Local{Shape, Run.Local.Dimensions};
        Local.count() >= 1 && Local.count() <= Largest && Run.Global[0] % Shape[0] == 0 &&
        Run.Global[1] % Shape[1] == 0)
      Fitting.push_back(Local);
  return Fitting;
}

} // namespace

std::optional<Extent> reshapeGroup(Advisor &A) {
  const Launch &Run = A.Kernel.Run;
  if (A.Kernel.BoundToLocalSize)
    return std::nullopt;
  const int64_t Largest = A.Target.largestGroup(/*Required=*/false);
  const double Now =
      Run.Local.count() <= Largest ? A.secondsOf(A.Subject.workloadIn(Run.Local)) : INFINITY;
  Extent Best = Run.Local;
  double Least = Now;
  for (const Extent &Local : usualShapes(Run, A.Target, Largest)) {
    if (const double Seconds = A.secondsOf(A.Subject.workloadIn(Local));
        Seconds * WorthChanging < Least) {
      Least = Seconds;
      Best = Local;
    }
  }
  // A shape that was only guessed is nobody's to change.
  if (Run.LocalOrigin != LocalSizeOrigin::Inferred && std::isfinite(Now))
    A.Steps.push_back(
        {.Id = "group-shape",
         .Title =
             fmt::format("reshape the group from {} to {}", toString(Run.Local), toString(Best)),
         .Gain = Now / Least,
         .Places = {A.Kernel.Declared.Range},
         .Sketch = {fmt::format(
             "size_t local[] = {{{}}};  // for clEnqueueNDRangeKernel",
             fmt::join(Best.Size.begin(), Best.Size.begin() + Best.Dimensions, ", "))},
         .Plan = {.Is = FixPlan::Kind::RequireLocal, .Local = Best}});
  return Best;
}

void shareRows(Advisor &A) {
  const std::optional<Rows> Found = findRows(A.Kernel, A.Target);
  if (!Found)
    return;
  const bool WholeGroup = Found->Ways > A.Target.Lanes;
  const std::string Combine =
      !A.Target.shufflesAmong(Found->Ways)
          ? "// combine the lanes' results in a tree in local memory"
      : Found->Ways == A.Target.Lanes
          ? "sum = sub_group_reduce_add(sum);"
          : fmt::format("sum = sub_group_clustered_reduce_add(sum, {});  // or shuffles",
                        Found->Ways);
  A.Steps.push_back(
      {.Id = "shared-rows",
       .Title =
           fmt::format("give each row of {} to a {} of {} work-items", A.buffersOf(Found->Apart),
                       WholeGroup ? "group" : "sub-group", Found->Ways),
       .Gain = A.secondsOf(Found->Before) / A.secondsOf(Found->After),
       .Places = A.placesOf(Found->Apart),
       .Sketch = {fmt::format("row = get_global_id(0) / {0}, lane = get_global_id(0) % {0};  // "
                              "and launch {0} times the work-items",
                              Found->Ways),
                  fmt::format("for (i = start + lane; i < end; i += {}) ...", Found->Ways),
                  Combine},
       .Supposing = Found->Supposed ? fmt::format("rows hold {} elements", *Found->Supposed) : ""});
}

void overlapLoads(Advisor &A) {
  const Workload &Work = A.Kernel.Work;
  for (const LoopFacts &Loop : A.Kernel.Loops) {
    if (tripsOf(A.Kernel, Loop) < 2 * cure::TripsInFlight || !hasIndependentTrips(A.Kernel, Loop))
      continue;
    std::vector<unsigned> Loads;
    for (unsigned I = 0; I < A.Kernel.Accesses.size(); ++I)
      if (const AccessWork &Each = Work.Accesses[I];
          Each.Kind == AccessKind::Load && Each.Memory != Space::Local && Each.FreshGranules > 0 &&
          std::ranges::count(Loop.Blocks, Each.Block))
        Loads.push_back(I);
    if (Loads.empty())
      continue;
    A.Steps.push_back(
        {"loads-in-flight",
         fmt::format("load {} for {} trips at once, so that the waits overlap", A.buffersOf(Loads),
                     cure::TripsInFlight),
         A.gain(cure::overlapLoads(Loop.Blocks)),
         A.placesOf(Loads),
         {fmt::format("for (k = 0; k < {}; ++k) value[k] = ...;  // or one vector",
                      cure::TripsInFlight),
          fmt::format("for (k = 0; k < {}; ++k) ...              // and only then use them",
                      cure::TripsInFlight)}});
  }
}

void useFewerRegisters(Advisor &A) {
  const Estimate &Now = A.Subject.Time;
  if (!Now.Resident.LimitedByRegisters || Now.Allocated.SpillBytes > 0)
    return;
  // The most registers with which a unit holds one more group.
  unsigned Fewer = Now.Allocated.Registers;
  const auto Groups = [&] {
    return occupancy(cure::limitRegisters(Fewer).appliedTo(A.Kernel.Work, A.Target), A.Target)
        .GroupsPerUnit;
  };
  while (Groups() == Now.Resident.GroupsPerUnit)
    if (--Fewer < (1 - SpareRegisters) * Now.Allocated.Registers)
      return;
  A.Steps.push_back(
      {"fewer-registers",
       fmt::format("use fewer registers: with {} in place of {}, a compute unit holds {}", Fewer,
                   Now.Allocated.Registers, counted(Groups(), "group")),
       A.gain(cure::limitRegisters(Fewer)),
       {A.Kernel.Declared.Range},
       {"#pragma unroll 2  // less unrolling, or fewer results for each work-item",
        "// load a value where it is used, and work out again what is cheap"}});
}

} // namespace kernlint
