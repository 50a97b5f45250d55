#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kernlint {

/// A position in the index space, x first.
using Index = std::array<int64_t, 3>;

/// A global or local size. Dimensions past `Dimensions` are 1.
struct Extent {
  Index Size = {1, 1, 1};
  unsigned Dimensions = 1;

  int64_t operator[](unsigned Dimension) const { return Size[Dimension]; }
  int64_t count() const { return Size[0] * Size[1] * Size[2]; }
  /// The position of element `Linear`, counting with x fastest.
  Index at(int64_t Linear) const;
  bool operator==(const Extent &) const = default;
};

/// The value of a scalar argument, or of one component of a vector.
using Scalar = std::variant<int64_t, uint64_t, double>;

struct ArgumentValue {
  std::string Name;
  Scalar Value;

  bool operator==(const ArgumentValue &) const = default;
};

struct ImageFormat {
  Extent Pixels;
  /// Empty where it is that of the vector which the kernel reads or writes.
  std::optional<unsigned> PixelBytes;
  /// OpenCL's numbers for the order and the type of its channels; 0 where they are not known.
  uint32_t Order = 0;
  uint32_t Type = 0;

  bool operator==(const ImageFormat &) const = default;
};

struct Snapshot;

/// Two pointer arguments into one buffer.
struct Alias {
  std::string First;
  std::string Second;
  /// The bytes from where the first points to where the second does.
  int64_t Shift = 0;

  bool operator==(const Alias &) const = default;
};

/// Stand-ins to try in place of the first guess. They remain assumptions.
struct Proposal {
  std::optional<Extent> Global;
  std::optional<Extent> Local;
  std::optional<unsigned> SubGroup;
  /// As in `LaunchOptions`.
  std::map<std::string, std::string> Arguments;
  /// By the number of an instruction: what a load or a call gives, or which way a branch goes.
  std::map<unsigned, double> Results;

  bool operator==(const Proposal &) const = default;
};

/// What the user said about a launch. Anything may be missing.
struct LaunchOptions {
  std::optional<Extent> Global;
  std::optional<Extent> Local;
  /// By flag: a size that is an expression, until a kernel gives it a value.
  std::map<std::string, std::string> Formulas;
  std::optional<Index> Offset;
  /// There is an offset, and nobody knows what it is.
  bool OffsetUnknown = false;
  std::optional<unsigned> SubGroup;
  /// Scalar arguments and members by name, as typed; a vector's components are separated by commas.
  std::map<std::string, std::string> Arguments;
  std::map<std::string, ImageFormat> Images;
  /// Elements behind pointer arguments, by name. One with none is NULL.
  std::map<std::string, int64_t> Buffers;
  /// Of buffers and images, by name.
  std::map<std::string, std::shared_ptr<const Snapshot>> Contents;
  std::vector<Alias> Aliases;
  Proposal Proposed;

  /// Reads one of the flags that describe a launch. Throws `Error` on any other, or a bad value.
  void take(const std::string &Flag, const std::string &Value);
  /// The buffers that have a size, be it a number or an expression.
  std::vector<std::string> sizedBuffers() const;
  /// What `Stronger` says replaces what this says.
  void override(const LaunchOptions &Stronger);
  bool operator==(const LaunchOptions &) const = default;
};

enum class LocalSizeOrigin : uint8_t {
  Given,
  Required, ///< By reqd_work_group_size.
  Driver,   ///< The global size was given alone, so this is the target driver's choice.
  Inferred,
};

/// The launch that the analysis used.
struct Launch {
  Extent Global;
  Extent Local;
  bool GlobalGiven = false;
  LocalSizeOrigin LocalOrigin = LocalSizeOrigin::Inferred;
  Index Offset = {};
  unsigned SubGroup = 1;
  bool SubGroupKnown = false;
  bool OffsetKnown = true;

  /// Counts a smaller last group, as non-uniform launches have.
  Extent groups() const;
  Index lastGroup() const { return groups().at(groups().count() - 1); }
  bool localIsFixed() const {
    return LocalOrigin == LocalSizeOrigin::Given || LocalOrigin == LocalSizeOrigin::Required;
  }
  bool assumed() const { return !GlobalGiven || LocalOrigin == LocalSizeOrigin::Inferred; }
};

inline constexpr int64_t MaxLaunchItems = int64_t{1} << 48;
inline constexpr int64_t MaxGroupItems = 16384;
inline constexpr unsigned WidestSubGroup = 128;

/// Reads "X[,Y[,Z]]". Throws `Error` if it is malformed or holds more than `MaxItems` items.
Extent parseExtent(std::string_view Text, int64_t MaxItems);

/// In decimal, as --arg takes it.
std::string toString(const Scalar &Value);

/// "width = 1024" for each.
std::vector<std::string> toStrings(const std::vector<ArgumentValue> &Values);

/// "32x8"
std::string toString(const Extent &Size);
/// "1024x1024 in groups of 32x8"
std::string sizesOf(const Launch &Run);

/// "5", or "(5, 2)" with two dimensions.
std::string toString(const Index &Position, unsigned Dimensions);

} // namespace kernlint
