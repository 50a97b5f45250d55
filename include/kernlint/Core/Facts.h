// Everything that the analysis knows about one kernel, as plain values. Rules read these and
// nothing else, so they need neither Clang nor LLVM.
#pragma once

#include "kernlint/Core/Measurements.h"
#include "kernlint/Core/Misuses.h"

#include <algorithm>

namespace kernlint {

/// Work-items are named by their local id within `Group`.
struct Witness {
  Index Group = {};
  Index Item = {};
  Index Other = {};
  /// Set where `Other` is in another group.
  std::optional<Index> OtherGroup;
  Extent Local;
  Assumptions Assumed;
};

/// `Item` reaches a barrier and `Other` does not.
struct Divergence {
  unsigned Barrier = 0;
  Witness Proof;
  /// Where the two part ways.
  unsigned Branch = 0;
  /// Empty for a switch.
  std::optional<bool> HoldsForItem;
  int64_t Arrived = 0;
  bool OnData = false;
};

struct Endlessness {
  enum class Cause : uint8_t { NoExit, AlwaysTrue, NeverChanges, Stalls };
  unsigned Loop = 0;
  Cause Why = Cause::NoExit;
  /// What is assumed in showing that the loop is entered.
  Assumptions Assumed;
};

/// Two work-items touch one address with nothing to order them. `Proof.Other` does `First`, and
/// `Proof.Item` does `Second`.
struct Hazard {
  enum class Cause : uint8_t { NoBarrier, WrongFence, DifferentValues, LostUpdate, OtherGroup };
  Cause Why = Cause::NoBarrier;
  unsigned First = 0;
  unsigned Second = 0;
  int64_t Offset = 0;
  /// For `WrongFence`: the barrier between the two.
  unsigned Barrier = 0;
  /// `First` belongs to an earlier trip of a loop.
  bool AcrossTrips = false;
  Witness Proof;
};

/// One work-item's access at a place where it should not be.
struct Stray {
  unsigned Access = 0;
  int64_t Offset = 0;
  Witness Proof;
};

/// An access outside a global or constant buffer.
struct Overrun : Stray {
  enum class Evidence : uint8_t {
    Size,        ///< The buffer's length is known.
    TurnedAway,  ///< A guard keeps this work-item from storing, but not from this load.
    FirstOfMany, ///< A guard tests only the first of the work-item's elements.
    BeforeStart, ///< A guard tests the end, and nothing the start.
    RoundedUp,   ///< The launch is `Count` rounded up to whole groups, and nothing guards the rest.
    LoadedLength, ///< A loop tests its step against a loaded length, and then the lane is added.
  };
  Evidence Why = Evidence::Size;
  /// Where the buffer ends, or the guard implies that it does.
  int64_t End = 0;
  /// An index into the branches.
  std::optional<unsigned> Guard;
  /// The argument that spaces the buffer's planes.
  std::string Count;
};

/// An access outside an array whose length the source declares. It may be private, and so not among
/// the accesses.
struct ArrayOverrun {
  Site Where;
  unsigned Array = 0;
  int64_t Offset = 0;
  Witness Proof;
  /// Where it takes certain data: the branch that lets `Admitted` through.
  std::optional<unsigned> Guard;
  int64_t Admitted = 0;
};

/// A private value that nothing has set reaches a result, an address or a condition.
struct UnsetUse {
  Site Where;
  std::string Name;
  SourceRange Declaration;
  /// For an array that stays in memory: its index among the buffers, and the byte that is read.
  std::optional<std::pair<unsigned, int64_t>> Element;
  Site Reaches;
  Witness Proof;
};

/// An unsigned value goes below zero at `Where`, and is used as a number at `Use`.
struct Wrap {
  enum class UsedAs : uint8_t { Real, Index, Quotient, Remainder, Floor, Magnitude };
  UsedAs How = UsedAs::Real;
  Site Where;
  Site Use;
  unsigned Bits = 32;
  int64_t Meant = 0;
  Witness Proof;
};

/// An operation on the way to an address loses the high bits of its value.
struct LostBits {
  enum class Cause : uint8_t { BeforeDivision, BeforeWidening, Narrowed, NarrowedData };
  Cause Why = Cause::BeforeDivision;
  Site Where;
  unsigned Access = 0;
  unsigned Bits = 32;
  /// For `NarrowedData`: the bound that `Test` expects, and the most that can get there.
  int64_t Meant = 0;
  int64_t Got = 0;
  Witness Proof;
  std::optional<Site> Test;
};

/// A loop that only another work-item can end.
struct Spin {
  enum class For : uint8_t {
    LockInWarp, ///< `Proof.Item` and `Proof.Other` both try to take it.
    FlagInWarp, ///< What ends the wait comes after it.
    OtherGroup,
  };
  For Waits = For::LockInWarp;
  unsigned Loop = 0;
  /// The access that polls, and one that would end the wait.
  unsigned Poll = 0;
  unsigned Release = 0;
  Witness Proof;
};

struct Misalignment : Stray {
  int64_t Needed = 0;
};

/// A value on its way to an address does not fit.
struct Overflow : Stray {
  /// "mad24" or "mul24" for an operand of that; empty for 32-bit arithmetic.
  std::string Function;
  bool Signed = true;
  int64_t Value = 0;
};

/// A partial result that a reduction never folds in, though it would in groups of another size.
struct LostPart : Stray {
  int64_t WorksWith = 0;
};

/// An async copy that is used wrongly.
struct BadCopy {
  enum class Fault : uint8_t {
    UsedEarly,    ///< `Proof.Item` makes access `Use` before anybody has waited.
    NeverAwaited, ///< The kernel ends first.
    Uneven,       ///< `Proof.Item` and `Proof.Other` pass different arguments.
  };
  Fault Why = Fault::NeverAwaited;
  /// The side of the copy that is concerned.
  unsigned Access = 0;
  unsigned Use = 0;
  int64_t Offset = 0;
  Witness Proof;
};

/// Numbers in these are indices into the lists of `Measurements`.
struct Defects : WrittenMisuses {
  std::vector<Endlessness> EndlessLoops;
  std::vector<Divergence> Divergences;
  /// No pair of accesses needs one of these, once the later ones in the list are gone.
  std::vector<unsigned> NeedlessBarriers;
  std::vector<Hazard> Hazards;
  std::vector<Stray> LocalOverruns;
  std::vector<Overrun> Overruns;
  std::vector<Misalignment> Misalignments;
  std::vector<Overflow> Overflows;
  /// Reads of local memory that nobody wrote, whose values reach a result.
  std::vector<Stray> UnsetReads;
  std::optional<LostPart> Lost;
  std::vector<BadCopy> BadCopies;
  std::vector<ArrayOverrun> ArrayOverruns;
  std::vector<UnsetUse> UnsetUses;
  std::vector<Wrap> Wraps;
  std::vector<LostBits> Truncations;
  std::vector<Spin> Spins;
  std::vector<BadMask> BadMasks;
  std::vector<BadSampler> BadSamplers;
  std::vector<IdleGuard> IdleGuards;
  /// An access whose index takes the number of groups for their size.
  std::optional<unsigned> CountForSize;
  /// What the finders had to leave out.
  std::vector<Shortfall> Unchecked;

  bool diverges(unsigned Barrier) const {
    return std::ranges::count(Divergences, Barrier, &Divergence::Barrier) > 0;
  }
};

struct KernelFacts : Measurements, Defects {};

} // namespace kernlint
