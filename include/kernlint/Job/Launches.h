// What a host was seen to build and launch, and which launches count as one.
#pragma once

#include "kernlint/Core/Launch.h"

namespace kernlint {

struct RecordedArgument {
  /// A driver takes a size with no value as local memory or as NULL, by the parameter's type. So
  /// `Local` may be either.
  enum class Kind : uint8_t { Unknown, Value, Buffer, Local, Image, Sampler };
  Kind Is = Kind::Unknown;
  std::string Value;
  uint64_t Bytes = 0;
  /// An earlier argument that shares memory with it, and the bytes from that one's start to its
  /// own.
  std::optional<uint32_t> SameAs;
  int64_t Shift = 0;
  ImageFormat Image;
  /// As in `Images.h`.
  uint32_t Sampler = 0;

  bool operator==(const RecordedArgument &) const = default;
};

struct RecordedLaunch {
  std::string Kernel;
  Extent Global;
  std::optional<Extent> Local;
  /// Empty if it had one that was not kept.
  std::optional<Index> Offset = Index{};
  std::vector<RecordedArgument> Arguments;
  uint64_t Count = 0;
  /// By argument: the name of the part that has its contents.
  std::map<uint32_t, std::string> Parts;
  std::string Device;
  /// Of its first few runs.
  std::vector<double> Seconds;
};

/// One text that was compiled. A program that was linked has several.
struct RecordedProgram {
  /// Empty if it was loaded as a binary whose source never passed by.
  std::string Source;
  std::string Options;
  /// The host's working folder.
  std::string Folder;
  std::vector<RecordedLaunch> Launches;
  /// The texts that the host gave for its includes, by name.
  std::map<std::string, std::string> Headers;
};

bool isSameLaunch(const RecordedLaunch &One, const RecordedLaunch &Other);

/// The entry that a launch is counted under: one that is the same; or, once its kernel has its fill
/// of different ones, the most alike. It is `Known.size()` if the launch needs its own.
size_t entryFor(const RecordedLaunch &Launch, const std::vector<RecordedLaunch> &Known);

} // namespace kernlint
