// What `compare` and `tune` hand to the printers.
#pragma once

#include "kernlint/Core/Result.h"

namespace kernlint {

/// How one of several kernels that should do the same fared on a device.
struct Lap {
  std::optional<Timing> Time;
  /// Why it could not be run.
  std::string Problem;
  /// The first element, such as "out[7]", in which it differs from what most of them give.
  std::string DiffersAt;
  /// How many buffers it wrote that could be compared.
  unsigned Compared = 0;
};

/// A line that only one side has is empty on the other.
struct LineChange {
  std::optional<LineCost> Before;
  std::optional<LineCost> After;
};

/// One launch of one kernel on one target. A side that lacks the kernel is empty.
struct KernelChange {
  std::optional<KernelSummary> Before;
  std::optional<KernelSummary> After;
  /// Why the two times are not of the same job; empty if they are.
  std::string Doubt;
  std::vector<LineChange> Lines;
  /// The warnings and errors that only the new side has, and those that only the old one has.
  std::vector<Finding> Brought;
  std::vector<Finding> Cured;
  /// Old, then new.
  std::optional<std::array<Lap, 2>> Measured;

  const KernelSummary &either() const { return After ? *After : *Before; }
  /// How many times as fast it has become.
  std::optional<double> gain() const {
    return Before && After && Doubt.empty() ? std::optional(Before->Seconds / After->Seconds)
                                            : std::nullopt;
  }
};

struct Comparison {
  /// As the user named them.
  std::string Old;
  std::string New;
  std::string Device;
  std::vector<KernelChange> Kernels;
  std::vector<std::string> Remarks;
};

/// One point of a space that is tuned.
struct Configuration {
  enum class Fate : uint8_t { Ranked, Uncompilable, Unfit, Defective, Unanalysed, Fails, Differs };

  /// By name, in the order of the space.
  std::vector<std::pair<std::string, std::string>> Values;
  Fate Is = Fate::Ranked;
  /// Why it was rejected.
  std::string Reason;
  double Seconds = 0;
  Launch Run;
  std::string Bound;
  std::optional<Timing> Measured;
};

struct Tuning {
  std::string Path;
  std::string Kernel;
  std::string Target;
  std::string Device;
  /// Before any constraint.
  uint64_t Points = 0;
  /// Every point that meets the constraints was tried.
  bool Exhaustive = false;
  /// Best first, and those that were measured before the rest.
  std::vector<Configuration> Ranked;
  std::vector<Configuration> Rejected;
  /// The outputs of some that were measured differ.
  bool Disagree = false;
  std::vector<std::string> Remarks;
};

} // namespace kernlint
