// The arithmetic of skipping loop trips: when each lane leaves, and which trips to look at.
#pragma once

#include "kernlint/Lanes/Registers.h"

namespace kernlint {

inline constexpr int64_t Never = INT64_MAX;

/// Watches one closed-form test on a loop's first two trips, which gives its slope.
class ExitWatch {
public:
  void record(int64_t Trip, const ClosedExit &Test, const Register &Left, const Register &Right,
              unsigned Items);
  bool complete() const { return !Gaps[0].empty() && !Gaps[1].empty(); }
  /// Whether all work-items leave on the same trip.
  bool uniform() const { return Gaps[0].size() <= 1 && Gaps[1].size() <= 1; }
  /// The trip on which this work-item leaves by this test, or `Never`.
  int64_t exitTrip(unsigned Item) const;

private:
  ClosedExit::Relation Stays = ClosedExit::Relation::Less;
  /// Left minus right, on each trip; one number if it is uniform.
  std::array<std::vector<int64_t>, 2> Gaps;
};

/// `Count` trips, `Step` apart, which stand for a whole range.
struct TripSample {
  int64_t First = 0;
  int64_t Step = 1;
  int64_t Count = 0;
};

/// At most about `Wanted` trips, spread evenly over `Begin` up to `End`. The step shares no factor
/// with small periods, so alignments and `i % 100 == 0` come up as often as they do in the whole.
TripSample sampleTrips(int64_t Begin, int64_t End, int64_t Wanted);

} // namespace kernlint
