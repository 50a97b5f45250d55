#pragma once

#include "kernlint/Core/Launch.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <numeric>

namespace kernlint {

/// The least gain for which a next step is offered.
inline constexpr double WorthAStep = 1.2;

/// To this many significant digits.
inline double rounded(double Value, int Digits) {
  return std::stod(fmt::format("{:.{}g}", Value, Digits));
}

/// A step that passes every place in a `Period` before it comes back, and covers it evenly on the
/// way.
inline int64_t spreadingStep(int64_t Period) {
  int64_t Step = std::llround(static_cast<double>(Period) / std::numbers::phi);
  while (std::gcd(Step, Period) != 1)
    ++Step;
  return Step;
}

/// One for each dimension that it has.
inline std::vector<int64_t> sidesOf(const Extent &Size) {
  return {Size.Size.begin(), Size.Size.begin() + Size.Dimensions};
}

} // namespace kernlint
