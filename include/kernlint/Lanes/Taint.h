#pragma once

#include <algorithm>
#include <cstdint>

namespace kernlint {

/// Every value in the evaluator is concrete, and its taint says where it came from.
using Taint = uint64_t;

namespace taint {

/// One bit for each argument that has a stand-in. Any past the last bit share it.
inline constexpr unsigned InputBits = 48;
inline constexpr Taint Inputs = (Taint{1} << InputBits) - 1;
constexpr Taint input(size_t Number) { return Taint{1} << std::min<size_t>(Number, InputBits - 1); }

constexpr Taint flag(unsigned Number) { return Taint{1} << (InputBits + Number); }

/// It follows from the work-item's place in its group.
inline constexpr Taint Item = flag(0);
/// It follows from the group's place in the launch; and, if `Bent`, not linearly.
inline constexpr Taint Group = flag(1);
inline constexpr Taint Bent = flag(2);
/// It follows from a size that was inferred; the first also from an offset that is not known.
inline constexpr Taint GlobalSize = flag(3);
inline constexpr Taint LocalSize = flag(4);
/// A stand-in for memory contents that the whole group shares.
inline constexpr Taint Memory = flag(5);
/// It depends on contents that differ between work-items.
inline constexpr Taint Data = flag(6);
/// The lanes hold arbitrary numbers, so comparing them decides nothing.
inline constexpr Taint Noise = flag(7);
/// The evaluator could not follow it, so even "differs between work-items" is unproven.
inline constexpr Taint Lost = flag(8);
/// It missed the loop trips that sampling skipped.
inline constexpr Taint Stale = flag(9);
/// It came from an atomic operation, which may be how work-items take turns.
inline constexpr Taint Atomic = flag(10);
/// Control only: the path was forced, or is a late trip of a loop whose bound is a stand-in.
inline constexpr Taint Forced = flag(11);
/// Control only: a guess decided the path, in a test that is no bounds guard.
inline constexpr Taint Conditional = flag(12);

/// It follows from a width of sub-groups that was assumed.
inline constexpr Taint SubGroup = flag(13);

/// It follows from contents that were given; and, if `Gathered`, that differ between work-items.
inline constexpr Taint Given = flag(14);
inline constexpr Taint Gathered = flag(15);

inline constexpr Taint StandIn = Inputs | Memory;
/// Nothing can be proved from a value with any of these.
inline constexpr Taint Unreliable = Memory | Data | Lost | Stale | Forced;

/// For a result that does not grow evenly with what it is made from.
constexpr Taint bent(Taint Marks) { return Marks | (Marks & Group ? Bent : 0); }

} // namespace taint
} // namespace kernlint
