// Code that does not mean what it seems to, whatever the launch. Its own text is the witness.
#pragma once

#include "kernlint/Core/Source.h"

#include <cstdint>
#include <optional>

namespace kernlint {

/// A read of a private variable that no path has set.
struct NeverSet {
  Site Where;
  SourceRange Declaration;
};

/// `(x, y)` where a vector is wanted.
struct UntypedLiteral {
  Site Where;
  std::string Type;
  /// The operand that every component gets.
  std::string Last;
};

/// What the syntax tree shows, in a kernel and in its helpers.
struct WrittenMisuses {
  std::vector<NeverSet> NeverSetReads;
  std::vector<UntypedLiteral> UntypedLiterals;
  /// Calls that pass a double to a function for floats.
  std::vector<Site> NarrowedDoubles;
};

struct BadMask {
  enum class Fault : uint8_t {
    NoTopBit,     ///< A condition goes by the top bit, which is never set.
    ScalarTruth,  ///< The same, where `any` or `all` is given a scalar.
    LowBit,       ///< `bitselect` is given 0 or 1.
    Counted,      ///< A vector comparison is summed or multiplied, and the result stored.
    TestedForOne, ///< It is compared with 1.
  };
  Fault Why = Fault::NoTopBit;
  Site Where;
  /// What makes the mask.
  Site From;
};

struct BadSampler {
  enum class Fault : uint8_t {
    FiltersIntegers,    ///< A linear filter, and an integer read.
    FiltersWholeSteps,  ///< A linear filter, and integer coordinates.
    NormalizesIntegers, ///< Normalized coordinates, given as integers.
    NormalizesPixels,   ///< Normalized coordinates, given as pixel numbers in floats.
    RepeatsPixels,      ///< A repeating mode, without normalized coordinates.
  };
  Fault Why = Fault::FiltersIntegers;
  /// An index into the accesses.
  unsigned Access = 0;
};

/// A bounds test that cannot do its job. `Branch` is an index into the branches.
struct IdleGuard {
  enum class Fault : uint8_t {
    Remainder, ///< It tests a remainder against its modulus. `Other` is the untested quotient.
    OwnSize,   ///< It tests an id against the size of the launch.
    Unsigned,  ///< It asks whether an unsigned difference is negative.
    BothEnds,  ///< It is reached only past one end of a range, by `Other`, and tests the other end.
    BothAxes,  ///< It is reached only past the end of another axis, by `Other`.
    Chained,   ///< It tests the 0 or 1 of another comparison.
  };
  Fault Why = Fault::Remainder;
  unsigned Branch = 0;
  std::optional<Site> Other;
  /// For `OwnSize`: an integer argument that the kernel never uses.
  std::string Unused;
};

} // namespace kernlint
