// What a finding says would be seen if the kernel ran, and what a run made of it.
#pragma once

#include "kernlint/Core/Launch.h"
#include "kernlint/Core/Source.h"

namespace kernlint {

struct Claim {
  enum class Kind : uint8_t {
    None,
    Waste,           ///< An access takes `Predicted` times its ideal transactions.
    SplitWaste,      ///< The same, once the target has split it.
    PartOfGroup,     ///< Only some work-items reach a barrier.
    Unordered,       ///< Two work-items meet at `At` and `Other`, with no barrier between.
    Unfenced,        ///< The same, with a barrier whose flags leave that memory out.
    DifferentValues, ///< Two work-items store different values to one address.
    LostUpdate,      ///< Two work-items store to one address.
    Overrun,         ///< An access leaves its object.
    Beyond,          ///< An access reaches past `Predicted` bytes of its buffer.
    Misaligned,      ///< An access is at no multiple of `Predicted` bytes.
    Unset,           ///< Local memory is read where nobody has written.
    Unread,          ///< What is stored in local memory is never read.
    Repeats,         ///< A group loads each address `Predicted` times.
    Endless,         ///< A loop does not end.
    Splits,          ///< A branch splits `Predicted` of the warps.
    UnevenTrips,     ///< A loop's lanes need `Predicted` of their warp's trips.
    FewPass,         ///< A guard lets `Predicted` of the work-items through.
    OneItem,         ///< One work-item runs a long loop.
    PartialWarps,    ///< Warps have `Predicted` of their lanes.
    Contention,      ///< Many atomics of one group have one address.
    DynamicIndex,    ///< The private array declared at `At` has an index that only a run knows.
    NeedlessBarrier, ///< No two work-items meet across a barrier.
    DoubleConstant,  ///< A constant is a double, and is used.
    LittleWork,      ///< Starting the groups is at least `Predicted` of the time.
    FewGroups,       ///< The device has room for more, and an item's work has `Predicted` parts.
    AcrossGroups,    ///< Work-items of two groups meet at `At` and `Other`.
    PrivateOverrun,  ///< An access leaves its private array.
    Negative,        ///< An unsigned value would be negative, if it had a sign.
  };
  Kind Is = Kind::None;
  double Predicted = 0;
  SourceRange At;
  SourceRange Other;
  /// The groups of the witness.
  std::vector<Index> Groups;
  /// The stand-ins that it was found with.
  std::vector<ArgumentValue> Values;
  /// It takes particular data, so a run with other data cannot refute it.
  bool NeedsData = false;
};

enum class Verdict : uint8_t { Confirmed, Refuted, Inconclusive };

const char *toString(Verdict Value);

struct Confirmation {
  Verdict Is = Verdict::Inconclusive;
  std::string Evidence;
  /// The run shared the finding's guesses, so it cannot say whether those are right.
  bool Assumed = false;
};

} // namespace kernlint
