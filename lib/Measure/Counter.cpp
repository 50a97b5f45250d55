#include "kernlint/Measure/Counter.h"

#include "kernlint/Lanes/Guess.h"

#include "llvm/ADT/Sequence.h"

#include <algorithm>

namespace kernlint {

void Tally::add(const Tally &Other, double Times) {
  for (size_t I = 0; I < Blocks.size(); ++I) {
    Blocks[I].add(Other.Blocks[I], Times);
    Splits[I] += Other.Splits[I] * Times;
  }
  for (size_t I = 0; I < Accesses.size(); ++I) {
    Accesses[I].Issued.add(Other.Accesses[I].Issued, Times);
    Accesses[I].Whole.add(Other.Accesses[I].Whole, Times);
  }
}

Counter::Counter(const KernelModel &Model, const Scenario &Setting)
    : Accesses(Model.Sites.Accesses.size()), Loops(Model.Flow.Loops.size()),
      Conditions(Model.Flow.Blocks.size()), Controls(Conditions.size()), Visited(Conditions.size()),
      Model(Model), Setting(Setting), Width(Model.Target.Lanes),
      Units{Model.Target.GranuleBytes, Model.Target.BurstBytes, Model.Target.LineBytes},
      Current(Model) {
  for (const AccessSite &Site : Model.Sites.Accesses) {
    Pattern &Added = Patterns.emplace_back();
    Added.Pieces = splitAccess(Site.Shape, Site.Kind, Model.Target);
    Added.Unsplit = wholeAccess(Site.Shape);
  }
}

Tally Counter::count(Evaluator &Lanes, const Index &Group, bool TraceFootprint) {
  Tracing = TraceFootprint;
  FreshInGroup.assign(Accesses.size(), {});
  Footprints.assign(2 * Model.Sites.Objects.size(), {});
  for (Pattern &Each : Patterns)
    Each.SeenInGroup = false;
  Lanes.run(Group, *this);
  if (Tracing)
    finishFootprint();
  for (Executions &Runs : Current.Blocks)
    Runs.Longest = Runs.Groups;
  return std::exchange(Current, Tally(Model));
}

void Counter::onBlock(const Evaluator &Lanes) {
  Executions Once{.Groups = 1, .Items = static_cast<double>(Lanes.active().count())};
  for (unsigned Warp = 0; Warp * Width < Lanes.active().size(); ++Warp)
    Once.Warps += warpBits(Lanes.active(), Warp, Width) ? 1 : 0;
  Current.Blocks[Lanes.block()].add(Once, Lanes.weight());
  Controls[Lanes.block()] |= Lanes.control();
  Visited.set(Lanes.block());
}

void Counter::onBranch(const Evaluator &Lanes, Taint Marks, llvm::ArrayRef<Mask> Ways) {
  Conditions[Lanes.block()] |= Marks;
  for (unsigned Warp = 0; !Ways.empty() && Warp * Width < Lanes.active().size(); ++Warp)
    if (llvm::count_if(Ways, [&](const Mask &Way) { return warpBits(Way, Warp, Width); }) > 1)
      Current.Splits[Lanes.block()] += Lanes.weight();
}

void Counter::onSampling(const Evaluator &Lanes, unsigned Loop, unsigned Test,
                         llvm::ArrayRef<int64_t> Exits) {
  Loops[Loop].Sampled = true;
  // A warp splits on each trip on which some of its lanes leave, except the last.
  for (unsigned Warp = 0; Warp * Width < Lanes.active().size(); ++Warp) {
    llvm::SmallVector<int64_t, MaxLanes> Trips;
    for (uint64_t Left = warpBits(Lanes.active(), Warp, Width); Left; Left &= Left - 1)
      if (const int64_t Trip = Exits[Warp * Width + std::countr_zero(Left)];
          !llvm::is_contained(Trips, Trip))
        Trips.push_back(Trip);
    if (Trips.size() > 1)
      Current.Splits[Test] += Lanes.weight() * static_cast<double>(Trips.size() - 1);
  }
}

Counter::Footprint &Counter::footprintOf(unsigned Site) {
  const AccessSite &Described = Model.Sites.Accesses[Site];
  return Footprints[2 * Described.Object + (Described.Kind == AccessKind::Load ? 0 : 1)];
}

void Counter::countWarp(unsigned Site, std::span<const int64_t> Addresses, uint64_t Active,
                        bool Arbitrary, double Times) {
  const AccessSite &Described = Model.Sites.Accesses[Site];
  Pattern &Last = Patterns[Site];
  AccessNotes &Notes = Accesses[Site];
  const int64_t Base = Addresses[std::countr_zero(Active)];
  const bool Banked = Described.Memory == Space::Local && Model.Target.Banks;
  const int64_t Phase = Base & (Banked ? BankBytes - 1 : Model.Target.LineBytes - 1);

  bool Repeats = Last.Lanes == Active && (Arbitrary || Last.Phase == Phase);
  if (Repeats && !Arbitrary) {
    uint64_t Differs = 0;
    for (size_t Lane = 0; Lane < Addresses.size(); ++Lane)
      Differs |= (static_cast<uint64_t>(Addresses[Lane]) - Base) ^ Last.Offsets[Lane];
    Repeats = !Differs;
  }
  if (!Repeats) {
    Last.Lanes = Active;
    Last.Phase = Phase;
    Last.Low = Last.High = 0;
    Last.Offsets.resize(Width);
    // Counting from the first lane's line keeps a wild pointer from overflowing.
    std::array<int64_t, MaxLanes> Near = {};
    for (size_t Lane = 0; Lane < Addresses.size(); ++Lane) {
      Last.Offsets[Lane] = static_cast<int64_t>(static_cast<uint64_t>(Addresses[Lane]) - Base);
      if (!(Active >> Lane & 1))
        continue;
      const int64_t Distance = wrapTo(Last.Offsets[Lane], OffsetBits);
      Near[Lane] = offsetOf(Base) + Distance;
      Last.Low = std::min(Last.Low, Distance);
      Last.High = std::max(Last.High, Distance);
    }
    const WarpAccess Warp{{Near.data(), Width}, Active, Described.Memory, Described.Kind};
    Last.Cost.Issued = countTraffic(Warp, Last.Pieces, Model.Target);
    Last.Cost.Whole = Last.Pieces == Last.Unsplit || Banked
                          ? Last.Cost.Issued
                          : countTraffic(Warp, Last.Unsplit, Model.Target);
    const auto Excess = [](const Traffic &Cost) { return Cost.Transactions - Cost.Ideal; };
    if (!Notes.Worst.ActiveLanes || Excess(Last.Cost.Whole) > Excess(Notes.WorstTraffic)) {
      Notes.Worst = {{Near.begin(), Near.begin() + Width}, Active};
      Notes.WorstTraffic = Last.Cost.Whole;
    }
  }

  if (!std::exchange(Last.SeenInGroup, true)) {
    Notes.PhaseVaries |= Notes.Phase.value_or(Phase % Units[0]) != Phase % Units[0];
    Notes.Phase = Phase % Units[0];
  }
  const int64_t Low = offsetOf(Base) + Last.Low;
  const int64_t High = offsetOf(Base) + Last.High + Described.Shape.bytes() - 1;
  Notes.Low = std::min(Notes.Low, Low);
  Notes.High = std::max(Notes.High, High);
  Footprint &InGroup = footprintOf(Site);
  InGroup.Low = std::min(InGroup.Low, Low);
  InGroup.High = std::max(InGroup.High, High);
  Current.Accesses[Site].Issued.add(Last.Cost.Issued, Times);
  Current.Accesses[Site].Whole.add(Last.Cost.Whole, Times);
}

/// The group shares an async copy, one element for each work-item at a time.
void Counter::countCopy(const Evaluator &Lanes, unsigned Site, int64_t Start, int64_t Count,
                        int64_t Step) {
  if (Count <= 0)
    return;
  const uint64_t Bytes = Model.Sites.Accesses[Site].Shape.bytes() * std::max<uint64_t>(Step, 1);
  std::array<int64_t, MaxLanes> Addresses = {};
  for (unsigned Lane = 0; Lane < Width; ++Lane)
    Addresses[Lane] = static_cast<int64_t>(Start + Lane * Bytes);
  const int64_t FullWarps = Count / Width;
  if (FullWarps)
    countWarp(Site, {Addresses.data(), Width}, ~uint64_t{0} >> (64 - Width), false,
              Lanes.weight() * static_cast<double>(FullWarps));
  if (Count % Width)
    countWarp(Site, {Addresses.data(), Width}, (uint64_t{1} << Count % Width) - 1, false,
              Lanes.weight());
  Accesses[Site].High =
      std::max(Accesses[Site].High, offsetOf(static_cast<int64_t>(Start + Count * Bytes - 1)));
}

void Counter::onAccess(const Evaluator &Lanes, unsigned Site, const Register &Address,
                       const Register &Second, const Register &Third) {
  const AccessSite &Described = Model.Sites.Accesses[Site];
  const Mask &Active = Lanes.active();
  Accesses[Site].Address |= Address.Marks | Second.Marks | Third.Marks;
  Accesses[Site].Control |= Lanes.control();
  if (Described.How == AccessSite::Via::Image)
    return;
  if (Described.How == AccessSite::Via::AsyncCopy) {
    const unsigned First = Active.find_first();
    countCopy(Lanes, Site, Address[First], Second[First], Third[First]);
    return;
  }
  std::array<int64_t, MaxLanes> Same;
  if (Address.uniform())
    Same.fill(Address.Shared);
  for (unsigned First = 0; First < Active.size(); First += Width)
    if (const uint64_t Bits = warpBits(Active, First / Width, Width))
      countWarp(Site,
                {Address.uniform() ? Same.data() : Address.Lanes + First,
                 std::min(Width, Active.size() - First)},
                Bits, Address.Marks & taint::Noise, Lanes.weight());
  if (Tracing && Described.Memory != Space::Local && !(Address.Marks & taint::Noise))
    traceFootprint(Lanes, Site, Address);
}

/// A sampled trip finds its memory untouched, though the trip before it, which was skipped, may
/// have touched most of it.
double Counter::newShare(const Evaluator &Lanes, unsigned Site, unsigned UnitBytes) {
  double Share = 1;
  for (const Evaluator::Frame &Around : Lanes.loops()) {
    if (Around.Stands <= 1)
      continue;
    const auto [Entry, New] = LoopSteps.try_emplace({Site, Around.Loop});
    if (New)
      if (const auto Slope = Model.Algebra.slope(
              Model.Algebra.addressOf(Model.Sites.Accesses[Site]), *Model.Flow.Loops[Around.Loop]))
        Entry->second = valueOf(*Slope, Model, Setting);
    if (const std::optional<int64_t> Step = Entry->second)
      Share *= std::clamp(std::abs(static_cast<double>(*Step)) / UnitBytes, 1 / Around.Stands, 1.0);
  }
  return Share;
}

void Counter::traceFootprint(const Evaluator &Lanes, unsigned Site, const Register &Address) {
  const AccessSite &Described = Model.Sites.Accesses[Site];
  const int64_t Side = Described.Kind == AccessKind::Load ? 0 : 1;
  const int Shift = std::countr_zero(Units[0]);
  std::array<unsigned, 3> Fresh = {};
  uint64_t Previous = 0;
  for (const unsigned Item : Lanes.active().set_bits()) {
    const auto Start = static_cast<uint64_t>(Address[Item]);
    const uint64_t Last = (Start + Described.Shape.bytes() - 1) >> Shift;
    for (uint64_t Granule = Start >> Shift; Granule <= Last; Previous = Granule++) {
      // A granule that is not new lies in no new burst, and so on.
      for (unsigned Level = 0; Level < 3 && Granule != Previous; ++Fresh[Level++]) {
        const uint64_t Unit = Granule >> (std::countr_zero(Units[Level]) - Shift);
        if (!Touched[Level].insert(static_cast<int64_t>(Unit << 3 >> 2) | Side).second)
          break;
      }
    }
  }
  for (unsigned Level = 0; Level < 3; ++Level) {
    const double Count = Fresh[Level] * Lanes.weight() * newShare(Lanes, Site, Units[Level]);
    FreshInGroup[Site][Level] += Count;
    footprintOf(Site).Fresh[Level] += Count;
  }
}

/// However it was sampled, a group cannot touch more than lies between its first and last byte.
void Counter::finishFootprint() {
  for (const unsigned Site : llvm::seq<unsigned>(Accesses.size())) {
    if (Accesses[Site].Address & taint::Noise || Model.Sites.Accesses[Site].Count)
      continue;
    const Footprint &Whole = footprintOf(Site);
    Accesses[Site].Traced += Current.Accesses[Site].Whole.Transactions;
    for (unsigned Level = 0; Level < 3 && Whole.Fresh[Level] > 0; ++Level) {
      const int64_t Most = Whole.High / Units[Level] - Whole.Low / Units[Level] + 1;
      Accesses[Site].Fresh[Level] +=
          FreshInGroup[Site][Level] * std::min(1.0, static_cast<double>(Most) / Whole.Fresh[Level]);
    }
  }
  for (auto &Set : Touched)
    Set.clear();
}

} // namespace kernlint
