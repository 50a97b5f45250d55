#pragma once

#include <cstdint>
#include <vector>

namespace kernlint {

struct Structure;

/// What an integer argument is for, as far as its uses show.
struct Role {
  /// The weakest evidence comes first, and the strongest wins.
  enum class Kind : uint8_t {
    Unknown,
    Offset,    ///< Only added to addresses.
    Flag,      ///< Compared with a constant.
    Count,     ///< Bounds a loop.
    Pitch,     ///< Multiplies part of an address.
    Plane,     ///< Multiplies a loop counter, in an address that the first id walks along.
    Step,      ///< From one element to the next, where every axis has a stride of its own.
    Small,     ///< A radius, a number of channels, a shift or a step.
    Margin,    ///< Moves a guard, or is a lower bound.
    LocalSize, ///< Bounds a local id.
    Product,   ///< Bounds an index made of several ids, or of an id and a pitch.
    Size,      ///< Bounds a global id.
  };
  Kind Is = Kind::Unknown;
  /// The dimension of a size, or the value of a flag, a step or a small number.
  int64_t Detail = 0;
  /// For a size: elements for each work-item, or for each group.
  double Scale = 1;
  bool ByGroup = false;
};

/// Whether the kernel works by local ids along this dimension, and only tests the global one.
bool onlyGuardsUse(const Structure &Model, unsigned Dimension);
/// If it asks for no group id either, all groups there would do the same work, so there is one.
bool hasOneGroup(const Structure &Model, unsigned Dimension);

/// By input number.
std::vector<Role> findRoles(const Structure &Model);

} // namespace kernlint
