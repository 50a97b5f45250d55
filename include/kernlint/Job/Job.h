// What passes to and from kernlint-run, the only program that loads OpenCL.
#pragma once

#include "kernlint/Core/Launch.h"

#include <vector>

namespace kernlint {

struct DeviceInfo {
  std::string Name;
  std::string Platform;
  /// As in "OpenCL 3.0 PoCL".
  std::string Version;
  bool IsGpu = false;
  /// Extensions and OpenCL C features, with a space on each side.
  std::string Features;
  uint64_t ComputeUnits = 0;
  uint64_t ClockMhz = 0;
  uint64_t MaxGroupSize = 0;
  uint64_t LocalBytes = 0;
  uint64_t MaxBufferBytes = 0;
  uint64_t MemoryBytes = 0;

  bool has(const std::string &Feature) const {
    return Features.find(" " + Feature + " ") != std::string::npos;
  }
};

/// One number in an element of a buffer, or in a value.
struct Field {
  enum class Kind : uint8_t { Signed, Unsigned, Float };
  uint32_t Offset = 0;
  uint32_t Bytes = 0;
  Kind Is = Kind::Signed;
};

/// Writes a number as the field holds it.
void storeInteger(char *Element, const Field &Where, uint64_t Value);

/// A buffer or an image. It starts with `Contents`, and then has seeded data.
struct MemorySpec {
  enum class Shape : uint8_t {
    Buffer,
    Image1D,
    Image2D,
    Image3D,
    Image1DArray,
    Image2DArray,
    Image1DBuffer
  };
  enum class Fetch : uint8_t {
    Nothing,
    Whole,
    Log, ///< The first word counts the elements that follow the first.
  };
  uint64_t Bytes = 0;
  uint32_t ElementBytes = 1;
  /// With none, the rest is left as it comes.
  std::vector<Field> Fields;
  /// Integers lie below this, so that they can serve as indices.
  uint64_t Range = 1;
  std::string Contents;
  Fetch Back = Fetch::Nothing;
  Shape Is = Shape::Buffer;
  Index Pixels = {1, 1, 1};
  /// OpenCL's numbers for an image's format. With none, it has four channels like its first field.
  uint32_t Order = 0;
  uint32_t Type = 0;
};

struct Argument {
  enum class Kind : uint8_t { Value, Memory, Local, Sampler, Null };
  Kind Is = Kind::Value;
  /// An index into the job's memory, the bytes of local memory, or the bits of a sampler.
  uint64_t Number = 0;
  std::string Value;
};

struct Step {
  std::string Kernel;
  Extent Global;
  Extent Local;
  std::vector<Argument> Arguments;
  /// After one launch to warm up, it is timed up to this often; slow ones less.
  unsigned Repeats = 0;
  Index Offset = {};
};

/// With no source, it asks for the list of devices.
struct Job {
  unsigned Device = 0;
  std::string Source;
  std::string Options;
  std::vector<MemorySpec> Memory;
  std::vector<Step> Steps;
  /// A kernel to ask the driver about.
  std::string Inspected;
};

struct StepResult {
  /// In rising order.
  std::vector<double> Seconds;
  /// The lanes that the driver prefers groups to be a multiple of.
  uint64_t Lanes = 0;

  double median() const { return Seconds[Seconds.size() / 2]; }
};

struct JobResult {
  /// Why the job could not be done; empty if it was.
  std::string Failure;
  std::vector<DeviceInfo> Devices;
  std::vector<StepResult> Steps;
  /// For each of the job's memories, what was fetched.
  std::vector<std::string> Memory;
  /// About the inspected kernel.
  std::string BuildLog;
  uint64_t PrivateBytes = 0;
  uint64_t Lanes = 0;
};

/// The runner reads its job from standard input. On this descriptor it writes one byte once the
/// program is built, and then its result; standard output belongs to the kernel's printf.
inline constexpr int ResultDescriptor = 3;

std::string pack(const Job &Subject);
std::string pack(const JobResult &Subject);
Job unpackJob(std::string Bytes);
JobResult unpackJobResult(std::string Bytes);

} // namespace kernlint
