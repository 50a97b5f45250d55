#include "kernlint/Core/Measurements.h"

#include "kernlint/Core/Lists.h"

#include <algorithm>
#include <bit>

namespace kernlint {
namespace {

/// The step, and how often it occurs.
std::pair<int64_t, int> commonestStep(const WarpSample &Warp) {
  std::array<int64_t, 64> Steps;
  auto *End = Steps.begin();
  for (uint64_t Lanes = Warp.ActiveLanes, Next; (Next = Lanes & (Lanes - 1)) != 0; Lanes = Next)
    *End++ = Warp.Addresses[std::countr_zero(Next)] - Warp.Addresses[std::countr_zero(Lanes)];
  std::sort(Steps.begin(), End);
  std::pair<int64_t, int> Best;
  for (auto *First = Steps.begin(); First != End;) {
    auto *Past = std::upper_bound(First, End, *First);
    if (Past - First > Best.second)
      Best = {*First, Past - First};
    First = Past;
  }
  return Best;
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
