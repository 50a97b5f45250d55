#pragma once

#include "kernlint/Core/Launch.h"

#include <fmt/format.h>

#include <numeric>

namespace kernlint {

/// The least gain for which a next step is offered.
inline constexpr double WorthAStep = 1.2;

/// To this many significant digits.
inline double rounded(double Value, int Digits) {
  return std::stod(fmt::format("{:.{}g}", Value, Digits));
}

/// The first step from `Least` on that passes every place in a `Period` before it comes back.
inline int64_t coprimeStep(int64_t Least, int64_t Period) {
  while (std::gcd(Least, Period) != 1)
    ++Least;
  return Least;
}

/// One for each dimension that it has.
inline std::vector<int64_t> sidesOf(const Extent &Size) {
  return {Size.Size.begin(), Size.Size.begin() + Size.Dimensions};
}

} // namespace kernlint
