// The configurations among which `tune` chooses.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kernlint {

/// The name of the axis whose values are local sizes. It is a keyword, so no macro has it.
inline constexpr const char *LocalAxis = "local";

inline constexpr size_t MostValues = 4096;

struct Axis {
  std::string Name;
  std::vector<std::string> Values;
};

/// Reads "NAME=1,2,4". A value may be a range: "1..8", "32..256+32" or "1..64*2". Throws `Error`.
Axis parseAxis(const std::string &Text);

struct Condition {
  /// As the user wrote it.
  std::string Written;
  /// In C.
  std::string Code;
};

/// A point is a number, with a digit for each axis. The last axis changes fastest.
using Point = uint64_t;
using Setting = std::vector<std::pair<std::string, std::string>>;

struct SearchSpace {
  std::vector<Axis> Axes;
  std::vector<Condition> Conditions;

  /// Throws `Error` if there is no point, or too many to count, or an axis is given twice.
  uint64_t size() const;
  Setting at(Point Where) const;
  /// The points that differ from this one in one axis, by one step.
  std::vector<Point> around(Point Where) const;
};

} // namespace kernlint
