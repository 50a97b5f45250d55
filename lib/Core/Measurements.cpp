#include "kernlint/Core/Measurements.h"

#include "kernlint/Core/Lists.h"

#include <algorithm>
#include <bit>

namespace kernlint {
namespace {

/// The step, and how often it occurs.
std::pair<int64_t, int> commonestStep(const WarpSample &Warp) {
  std::map<int64_t, int> Seen = {{0, 0}};
  std::optional<int64_t> Previous;
  for (uint64_t Lanes = Warp.ActiveLanes; Lanes; Lanes &= Lanes - 1) {
    const int64_t Address = Warp.Addresses[std::countr_zero(Lanes)];
    if (Previous)
      ++Seen[Address - *Previous];
    Previous = Address;
  }
  return *std::ranges::max_element(Seen, {}, [](auto &Entry) { return Entry.second; });
}

} // namespace

void Assumptions::add(const Assumptions &Other) {
  GlobalSize |= Other.GlobalSize;
  LocalSize |= Other.LocalSize;
  Offset |= Other.Offset;
  Contents |= Other.Contents;
  SubGroup |= Other.SubGroup;
  for (const ArgumentValue &Value : Other.Values)
    addOnce(Values, Value);
}

int64_t WarpSample::usualStep() const { return commonestStep(*this).first; }

bool WarpSample::stepsEvenly() const {
  return 4 * commonestStep(*this).second >= 3 * (std::popcount(ActiveLanes) - 1);
}

} // namespace kernlint
