#include "kernlint/Model/Patterns.h"
#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

constexpr double LeastRepeats = 8;
constexpr double LeastTrips = 16;
constexpr double LeastShare = 0.5;

/// How many work-items of a group walk over the same addresses, for a load that moves in a loop.
double sharers(const KernelFacts &Kernel, unsigned Number, const Extent &Local) {
  const Access &Each = Kernel.Accesses[Number];
  const AccessWork &Work = Kernel.Work.Accesses[Number];
  if (Work.Memory != Space::Global || Work.Kind != AccessKind::Load || Each.Gather ||
      !Each.LoopStride || Each.LoopStride->Bytes == 0 ||
      Kernel.Work.Blocks[Work.Block].Runs.Items < LeastTrips * Kernel.Work.items())
    return 1;
  int64_t Items = 1;
  for (unsigned D = 0; D < Kernel.Run.Global.Dimensions; ++D)
    if (Each.Strides[D] && Each.Strides[D]->IsConstant && Each.Strides[D]->Bytes == 0)
      Items *= Local[D];
  return static_cast<double>(Items);
}

void judge(Check &C) {
  const KernelFacts &Kernel = C.Kernel;
  // The driver's choice of a local size is not the author's, who would pick a square for a tile.
  const Extent Local = Kernel.Run.LocalOrigin == LocalSizeOrigin::Driver
                           ? tileShape(Kernel, C.Target)
                           : Kernel.Run.Local;
  cure::Factors Tiled;
  std::vector<unsigned> Repeated;
  double Requests = 0;
  double Saved = 0;
  for (unsigned I = 0; I < Kernel.Accesses.size(); ++I) {
    Requests += Kernel.Work.Accesses[I].Issued.Requests;
    const double Times = sharers(Kernel, I, Local);
    // A load that is strided as well is uncoalesced-access's to report.
    if (Times < LeastRepeats ||
        (Kernel.Accesses[I].Worst.usualStep() > Kernel.Accesses[I].Shape.bytes()))
      continue;
    Repeated.push_back(I);
    Saved += Kernel.Work.Accesses[I].Issued.Requests;
    Tiled[I] = Times;
  }
  if (Saved < LeastShare * Requests || C.Target.Banks == 0)
    return;
  const auto InLaunch = [&](unsigned Each) { return sharers(Kernel, Each, Kernel.Run.Local); };
  std::erase_if(Repeated, [&](unsigned Each) { return InLaunch(Each) < LeastRepeats; });
  if (Repeated.empty())
    return;
  const auto Summary = [&](unsigned Each) {
    return fmt::format("{} work-items of a group each load {}", amount(InLaunch(Each)),
                       inQuotes(Kernel.Accesses[Each].Where.Text));
  };
  const bool Regroups = Local != Kernel.Run.Local;
  const double Gain =
      Regroups ? C.gainInGroupsOf(Local, tiled(Kernel, Tiled)) : C.gain(tiled(Kernel, Tiled));
  const Access &First = Kernel.Accesses[Repeated.front()];
  Finding &Found = C.cost(First.Where,
                          {Gain, First.RestsOn, First.Assumed,
                           First.RestsOn == Basis::DataDependent, /*OnlyModelled=*/true},
                          Summary(Repeated.front()));
  for (const unsigned Each : Repeated)
    alsoAt(Found, Kernel.Accesses[Each].Where, Summary(Each));
  Found.claims(Claim::Kind::Repeats, InLaunch(Repeated.front()))
      .help(fmt::format("load a tile into local memory once for the group{}, and loop over that",
                        Regroups ? ", in groups of " + toString(Local) : ""));
}

} // namespace

extern const RuleDefinition RepeatedLoad{RuleGroup::Performance, RuleDefinition::Runs::WithWarps,
                                         judge};

} // namespace kernlint
