#include "kernlint/Job/Job.h"
#include "kernlint/Core/Reals.h"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>

namespace kernlint {
namespace {

double halfWithBits(uint16_t Bits) {
  return loadReal(std::bit_cast<std::array<char, 2>>(Bits).data(), 2);
}

uint16_t bitsOfHalf(double Value) {
  std::array<char, 2> Bytes = {};
  storeReal(Bytes.data(), 2, Value);
  return std::bit_cast<uint16_t>(Bytes);
}

TEST(Halves, KeepTheirValuesAtTheEdgesOfTheirRange) {
  for (const auto &[Bits, Value] : std::initializer_list<std::pair<uint16_t, double>>{
           {0x3C00, 1}, {0xC000, -2}, {0x7BFF, 65504}, {0x0001, 0x1p-24}, {0xFC00, -INFINITY}}) {
    EXPECT_EQ(halfWithBits(Bits), Value);
    EXPECT_EQ(bitsOfHalf(Value), Bits);
  }
  EXPECT_TRUE(std::isnan(halfWithBits(bitsOfHalf(NAN))));
}

} // namespace
} // namespace kernlint
