#pragma once

#include <cstdint>
#include <string>

namespace kernlint {

/// What a buffer or an image holds when a kernel starts.
struct Snapshot {
  /// The file that it came from.
  std::string Path;
  std::string Bytes;
  /// The size of its numbers, if the file says what they are.
  unsigned NumberBytes = 0;
  bool Floats = false;
};

/// A worker has to hold it, and a run a few copies.
inline constexpr uint64_t LargestSnapshot = uint64_t{2} << 30;

} // namespace kernlint
