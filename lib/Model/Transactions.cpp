#include "kernlint/Model/Transactions.h"

#include <algorithm>
#include <bit>

namespace kernlint {
namespace {

/// The distinct addresses of some lanes, in rising order.
class SortedAddresses {
public:
  SortedAddresses(std::span<const int64_t> Addresses, uint64_t Lanes) {
    for (; Lanes; Lanes &= Lanes - 1)
      Values[Count++] = Addresses[std::countr_zero(Lanes)];
    int64_t *First = Values.data();
    if (!std::is_sorted(First, First + Count))
      std::sort(First, First + Count);
    Count = std::unique(First, First + Count) - First;
  }

  /// Visits the first and last of each run of aligned units that `Part` of an access covers.
  template <typename Visitor> void units(Piece Part, unsigned UnitBytes, Visitor Visit) const {
    const int Shift = std::countr_zero(UnitBytes);
    int64_t Next = INT64_MIN;
    for (size_t I = 0; I < Count; ++I) {
      const int64_t Start = Values[I] + Part.Offset;
      const int64_t First = std::max(Next, Start >> Shift);
      const int64_t Last = (Start + Part.Bytes - 1) >> Shift;
      Visit(First, Last);
      Next = Last + 1;
    }
  }

  int64_t countUnits(Piece Part, unsigned UnitBytes) const {
    int64_t Total = 0;
    units(Part, UnitBytes, [&](int64_t First, int64_t Last) { Total += Last - First + 1; });
    return Total;
  }

  /// The most distinct words in any one bank.
  int busiestBank(Piece Part, unsigned Banks) const {
    std::array<int, 64> WordsInBank = {};
    int Most = 0;
    units(Part, BankBytes, [&](int64_t First, int64_t Last) {
      for (int64_t Word = First; Word <= Last; ++Word)
        Most = std::max(Most, ++WordsInBank[Word & (Banks - 1)]);
    });
    return Most;
  }

private:
  std::array<int64_t, MaxLanes> Values;
  size_t Count = 0;
};

int64_t divideUp(int64_t Value, int64_t By) { return (Value + By - 1) / By; }

/// The nearest cache serves a few lines at once, if their words lie in different banks.
int64_t passesFor(const SortedAddresses &Sorted, Piece Part, const Profile &Target) {
  const int64_t Lines = Sorted.countUnits(Part, Target.LineBytes);
  const int64_t Passes = divideUp(Lines, Target.LinesPerClock);
  return Passes == Lines
             ? Passes
             : std::max<int64_t>(
                   Passes, Sorted.busiestBank(Part, std::max(1U, Target.LineBytes / BankBytes)));
}

/// It serves a wide access for a part of the warp at a time, and those parts share nothing.
int64_t passesFor(const WarpAccess &Warp, const SortedAddresses &Sorted, Piece Part,
                  const Profile &Target) {
  const auto Width =
      std::bit_floor(static_cast<unsigned>(std::max(1.0, Target.LaneBytesPerClock / Part.Bytes)));
  if (Target.LaneBytesPerClock == 0 || Width >= Target.Lanes)
    return passesFor(Sorted, Part, Target);
  int64_t Passes = 0;
  for (unsigned First = 0; First < Target.Lanes; First += Width)
    if (const uint64_t Lanes = Warp.ActiveLanes & ~uint64_t{0} >> (64 - Width) << First)
      Passes += passesFor(SortedAddresses(Warp.Addresses, Lanes), Part, Target);
  return Passes;
}

void addGlobal(Traffic &Sum, const WarpAccess &Warp, const SortedAddresses &Sorted, Piece Part,
               const Profile &Target) {
  const int64_t Bytes = Sorted.countUnits(Part, 1);
  Sum.Bytes += static_cast<double>(Bytes);
  Sum.Ideal += static_cast<double>(divideUp(Bytes, Target.GranuleBytes));
  Sum.Transactions += static_cast<double>(Sorted.countUnits(Part, Target.GranuleBytes));
  Sum.Lines += static_cast<double>(Sorted.countUnits(Part, Target.LineBytes));
  Sum.Passes += static_cast<double>(passesFor(Warp, Sorted, Part, Target));
}

/// Whether each active lane has the address of lane ^ `Flip`; an idle partner matches.
bool lanesPairUp(const WarpAccess &Warp, unsigned Flip) {
  for (uint64_t Lanes = Warp.ActiveLanes; Lanes; Lanes &= Lanes - 1) {
    const unsigned Lane = std::countr_zero(Lanes);
    if (Warp.ActiveLanes >> (Lane ^ Flip) & 1 &&
        Warp.Addresses[Lane] != Warp.Addresses[Lane ^ Flip])
      return false;
  }
  return true;
}

/// Lanes that are served together: fewer as each one asks for more words.
unsigned phaseLanes(const WarpAccess &Warp, Piece Part, const Profile &Target) {
  const unsigned Words = std::bit_ceil(std::max(1U, Part.Bytes / BankBytes));
  unsigned Lanes = std::max(1U, Target.BankLanes / Words);
  if (Words > 1 && Target.PairsLocalLoads && Warp.Kind == AccessKind::Load &&
      (lanesPairUp(Warp, 1) || lanesPairUp(Warp, 2)))
    Lanes *= 2;
  return std::min(Lanes, Target.Lanes);
}

void addLocal(Traffic &Sum, const WarpAccess &Warp, Piece Part, const Profile &Target) {
  const unsigned Width = phaseLanes(Warp, Part, Target);
  const uint64_t PhaseMask = ~uint64_t{0} >> (64 - Width);
  for (unsigned First = 0; First < Target.Lanes; First += Width) {
    const uint64_t Lanes = Warp.ActiveLanes & PhaseMask << First;
    if (!Lanes)
      continue;
    const SortedAddresses Sorted(Warp.Addresses, Lanes);
    Sum.Transactions += Sorted.busiestBank(Part, Target.Banks);
    Sum.Ideal += static_cast<double>(divideUp(Sorted.countUnits(Part, BankBytes), Target.Banks));
    Sum.Bytes += static_cast<double>(Sorted.countUnits(Part, 1));
  }
}

} // namespace

std::vector<Piece> splitAccess(const AccessShape &Shape, AccessKind Kind, const Profile &Target) {
  unsigned Components =
      std::clamp(Target.RequestBytes / Shape.ElementBytes, 1U, Target.RequestComponents);
  if (Target.SplitsVectorFunctions) {
    if (Shape.How != AccessShape::Form::Pointer)
      Components = 1;
    // A whole-vector store would overwrite the fourth component.
    else if (Shape.Components == 3 && Kind == AccessKind::Store)
      Components = std::min(Components, 2U);
  }
  std::vector<Piece> Pieces;
  for (unsigned First = 0; First < Shape.Components; First += Components)
    Pieces.push_back({First * Shape.ElementBytes,
                      std::min(Components, Shape.Components - First) * Shape.ElementBytes});
  // A 3-vector occupies, and is loaded as, four components.
  if (Shape.How == AccessShape::Form::Pointer && Shape.Components == 3 && Pieces.size() == 1)
    Pieces[0].Bytes += Shape.ElementBytes;
  return Pieces;
}

std::vector<Piece> wholeAccess(const AccessShape &Shape) {
  static const Profile Widest = {.RequestBytes = 128, .RequestComponents = 16};
  return splitAccess(Shape, AccessKind::Load, Widest);
}

Traffic countTraffic(const WarpAccess &Warp, std::span<const Piece> Pieces, const Profile &Target) {
  Traffic Sum;
  if (!Warp.ActiveLanes)
    return Sum;
  Sum.Requests = static_cast<double>(Pieces.size());
  if (Warp.Memory == Space::Local && Target.Banks) {
    for (const Piece Part : Pieces)
      addLocal(Sum, Warp, Part, Target);
    return Sum;
  }
  const SortedAddresses Sorted(Warp.Addresses, Warp.ActiveLanes);
  for (const Piece Part : Pieces)
    addGlobal(Sum, Warp, Sorted, Part, Target);
  return Sum;
}

Traffic denseTraffic(double Requests, double Bytes, const Profile &Target) {
  const double Granules = Bytes / Target.GranuleBytes;
  const double Lines = Bytes / Target.LineBytes;
  return {Requests, Granules, Granules, Lines, Lines, Bytes};
}

void setFresh(AccessWork &Access, double Bytes, const Profile &Target) {
  Access.FreshGranules = Bytes / Target.GranuleBytes;
  Access.FreshBursts = Bytes / Target.BurstBytes;
  Access.FreshLines = Bytes / Target.LineBytes;
}

} // namespace kernlint
