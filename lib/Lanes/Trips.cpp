#include "kernlint/Lanes/Trips.h"

#include <algorithm>
#include <numeric>

namespace kernlint {

void ExitWatch::record(int64_t Trip, const ClosedExit &Test, const Register &Left,
                       const Register &Right, unsigned Items) {
  Stays = Test.Stays;
  const auto Widen = [&](int64_t Lane) {
    return Test.Type.Signed ? static_cast<uint64_t>(Lane) : asUnsigned(Lane, Test.Type.Width);
  };
  std::vector<int64_t> &Gap = Gaps[Trip];
  Gap.resize(Left.uniform() && Right.uniform() ? 1 : Items);
  for (unsigned Item = 0; Item < Gap.size(); ++Item)
    Gap[Item] = static_cast<int64_t>(Widen(Left[Item]) - Widen(Right[Item]));
}

int64_t ExitWatch::exitTrip(unsigned Item) const {
  const auto At = [&](const std::vector<int64_t> &Gap) { return Gap[Gap.size() > 1 ? Item : 0]; };
  const int64_t Start = At(Gaps[0]);
  int64_t Slope = 0;
  if (__builtin_sub_overflow(At(Gaps[1]), Start, &Slope) || Slope == 0 || Start == INT64_MIN)
    return Never;
  if (Stays == ClosedExit::Relation::NotEqual)
    return Start % Slope == 0 && -Start / Slope > 0 ? -Start / Slope : Never;
  if (Slope < 0 || Start > 0)
    return Never;
  const int64_t Distance = Stays == ClosedExit::Relation::Less ? -Start - 1 : -Start;
  return std::min(Distance / Slope, Never - 1) + 1;
}

TripSample sampleTrips(int64_t Begin, int64_t End, int64_t Wanted) {
  const int64_t Length = End - Begin;
  if (Length <= Wanted)
    return {Begin, 1, std::max<int64_t>(Length, 0)};
  int64_t Step = (Length - 1) / Wanted + 1;
  while (std::gcd(Step, Step < 17 ? 2 * 3 * 5 : 2 * 3 * 5 * 7 * 11 * 13) != 1)
    ++Step;
  const int64_t Count = std::max<int64_t>(1, Length / Step + (Length % Step > Step / 2 ? 1 : 0));
  return {Begin + (Length - 1 - (Count - 1) * Step) / 2, Step, Count};
}

} // namespace kernlint
