// What a piece of work has learnt from the disk, so that it can be asked again later.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace kernlint {

/// Nobody can make two texts that have the same.
using Digest = std::array<uint8_t, 20>;
Digest digestOf(std::string_view Bytes);

struct DiskQuestion {
  /// Named after what asks it.
  enum class Kind : uint8_t { ReadFile, LookUp, RealPath, Tree };
  Kind Is = Kind::ReadFile;
  std::string Path;
  uint64_t MostBytes = 0;

  auto operator<=>(const DiskQuestion &) const = default;
};

/// It is told of each answer for as long as it is the newest.
class Footprint {
public:
  Footprint();
  Footprint(const Footprint &) = delete;
  ~Footprint();

  static bool isTaken();
  /// Whatever reads the disk during an analysis has to call this, or the cache would miss a change.
  static void note(DiskQuestion Asked, std::string_view Answer);
  /// Grows with each thing that it learns; 0 if none is taken.
  static size_t extent();
  /// The work rests on something that cannot be asked again.
  static void spoil();

  std::map<DiskQuestion, Digest> Answers;
  /// By `spoil`, or by a question that got two different answers.
  bool Spoilt = false;

private:
  Footprint *Outer;
};

} // namespace kernlint
