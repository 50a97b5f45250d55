// Arithmetic over arrays of lanes. Every number is 64 bits wide: an integer is sign-extended from
// its own width, so true is -1, and a float holds the bits of the equal double.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <bit>
#include <cstdint>

namespace kernlint {

struct NumberType {
  uint8_t Width = 64;
  bool Float = false;
  bool Signed = true;

  bool operator==(const NumberType &) const = default;
};

/// The usual way is toward zero to an integer, and to the nearest float.
enum class Rounding : uint8_t { Usual, TowardZero, Nearest, Up, Down };

struct LaneTypes {
  NumberType Result;
  /// That of the first operand.
  NumberType Source;
  /// A float comparison's predicate, or a conversion's `Rounding`.
  uint8_t Variant = 0;
};

struct LaneFunction {
  enum class Class : uint8_t {
    Other,
    Sum,       ///< Linear in every operand.
    Product,   ///< Linear in one operand while the other is fixed; zero if either is.
    Mask,      ///< Zero if either operand is.
    Scrambles, ///< Noise in gives noise out, with no bound worth keeping.
    Compares,
  };

  llvm::StringRef Name;
  unsigned Arity;
  Class Is;
  void (*Apply)(const int64_t *A, const int64_t *B, const int64_t *C, int64_t *Out, unsigned Count,
                LaneTypes Types);
};

/// By a built-in's `Operation`, or by an instruction's name with '#' in front. Null if unknown.
const LaneFunction *findLaneFunction(llvm::StringRef Name, bool Floats);

inline int64_t wrapTo(int64_t Value, unsigned Width) {
  return static_cast<int64_t>(static_cast<uint64_t>(Value) << (64 - Width)) >> (64 - Width);
}
inline uint64_t asUnsigned(int64_t Value, unsigned Width) {
  return static_cast<uint64_t>(Value) & ~uint64_t{0} >> (64 - Width);
}
inline double asReal(int64_t Lane) { return std::bit_cast<double>(Lane); }
inline int64_t fromReal(double Value, unsigned Width) {
  return std::bit_cast<int64_t>(Width == 64 ? Value : static_cast<float>(Value));
}

} // namespace kernlint
