// Plain values on their way between two processes of one build, so with no version.
#pragma once

#include "kernlint/Core/Launch.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

// A structured binding has to name every member, so a new one cannot be forgotten.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define KERNLINT_MEMBERS(Type, ...)                                                                \
  template <typename Archive> void serialize(Archive &Pass, Type &Whole) {                         \
    auto &[__VA_ARGS__] = Whole;                                                                   \
    Pass(__VA_ARGS__);                                                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace kernlint {

KERNLINT_MEMBERS(Extent, Size, Dimensions)
KERNLINT_MEMBERS(ImageFormat, Pixels, PixelBytes, Order, Type)

template <typename Value> std::string toBytes(const Value &Subject) {
  std::ostringstream Bytes;
  cereal::BinaryOutputArchive{Bytes}(Subject);
  return std::move(Bytes).str();
}

template <typename Value> Value fromBytes(std::string Bytes) {
  std::istringstream Stream(std::move(Bytes));
  Value Subject;
  cereal::BinaryInputArchive{Stream}(Subject);
  return Subject;
}

} // namespace kernlint
