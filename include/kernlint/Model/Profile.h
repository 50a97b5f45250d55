#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kernlint {

enum class DeviceKind : uint8_t { Gpu, Cpu, Fpga };

/// How a driver picks the local size when the host leaves it open.
enum class DriverChoice : uint8_t { FirstDimension, EachDimension, SingleItem };

enum class Provenance : uint8_t { Measured, Published, Guessed, Fitted };

const char *toString(DeviceKind Kind);
const char *toString(Provenance Source);

/// How the estimates for a device compared with its measured times.
struct Accuracy {
  /// Spearman's correlation, over the configurations of tunable kernels; 0 if it is unchecked.
  double Ranking = 0;
  /// By the name of a bound, or "other": the least and most of measured over estimated time.
  std::map<std::string, std::array<double, 2>, std::less<>> Ranges;

  bool operator==(const Accuracy &) const = default;
};

/// A device, as far as the cost model cares. docs/targets.md explains each figure.
struct Profile {
  std::string Name;
  std::string Description;
  DeviceKind Kind = DeviceKind::Gpu;
  DriverChoice DriverLocal = DriverChoice::FirstDimension;

  unsigned Lanes = 0;
  unsigned ComputeUnits = 0;
  unsigned WarpsPerUnit = 0;
  unsigned GroupsPerUnit = 0;
  unsigned MaxGroupSize = 0;
  unsigned UsualGroupSize = 0;
  unsigned RegisterBytes = 0;
  double ClockGhz = 0;

  unsigned GranuleBytes = 0;
  unsigned BurstBytes = 0;
  unsigned LineBytes = 0;
  unsigned LinesPerClock = 0;
  unsigned RequestBytes = 0;
  unsigned RequestComponents = 0;
  bool SplitsVectorFunctions = false;
  double BandwidthGbS = 0;
  double CacheBytesPerClock = 0;
  double StoreGranuleClocks = 0;
  double StoreLineClocks = 0;
  unsigned WriteCombiningLines = 0;

  unsigned Banks = 0;
  unsigned BankLanes = 0;
  bool PairsLocalLoads = false;
  unsigned LocalBytesPerGroup = 0;
  unsigned LocalBytesPerUnit = 0;

  double FloatLanes = 0;
  bool SeparatePipes = false;
  double IntegerCost = 0;
  double SpecialCost = 0;
  double DoubleCost = 0;
  double DoubleConversionCost = 0;

  double LaunchUs = 0;
  double GroupDispatchNs = 0;
  double WarpDispatchNs = 0;
  double TurnoverNs = 0;
  double MemoryLatencyNs = 0;
  double LoadedLatencyFactor = 0;
  double CacheLatencyNs = 0;
  double AtomicNs = 0;
  unsigned AtomicQueueBytes = 0;

  /// A profile may leave these out. Each is then 0 or empty, which sets no limit.
  double OpenClVersion = 0;
  unsigned DefaultMaxGroupSize = 0;
  std::vector<unsigned> MaxGroupDimensions;
  unsigned ConstantBytes = 0;
  unsigned BarrierGroupsPerUnit = 0;
  unsigned WideGroupsPerUnit = 0;
  unsigned LocalReservedBytes = 0;
  unsigned LocalLeastBytes = 0;
  unsigned LocalStepBytes = 0;
  bool LocalPowerOfTwo = false;
  unsigned RegisterFiles = 0;
  unsigned RegisterFileBytes = 0;
  unsigned WarpRegisterBytes = 0;
  unsigned RegisterArrayElements = 0;
  bool MergesAccesses = false;
  bool ScalarLoads = false;
  unsigned NearCacheBytes = 0;
  bool LocalTakesCache = false;
  unsigned CacheBytes = 0;
  double RequestClocks = 0;
  double LaneBytesPerClock = 0;
  double LocalRequestClocks = 0;
  double TexelsPerClock = 0;

  /// A profile may leave these out too.
  unsigned RegisterStep = 8;
  unsigned ImageGranuleRows = 1;
  unsigned BroadcastLanes = 1;
  double PassClocks = 1;
  double LocalPassClocks = 1;
  double HalfCost = 1;
  double RoundingCost = 1;
  double IssueClocks = 1.5;
  double DependentIssueClocks = 4;
  double NearLatencyClocks = 30;
  double LocalLatencyClocks = 30;
  double BarrierClocks = 30;

  /// The processor's name in a compiler: "gfx908" for AMD's, "skl" for Intel's.
  std::string Processor;
  /// The measurements that its fitted figures were fitted to.
  std::string FittedOn;
  /// Unlike the figures, this is not taken over from a base.
  Accuracy Checked;

  /// The sub-group widths that its compiler may choose, rising. Never empty.
  std::vector<unsigned> SubGroupSizes;

  /// What its compiler predefines, as "NAME" or "NAME=VALUE", or leaves undefined, as "!NAME".
  std::vector<std::string> Macros;
  /// Optional features, by the names in `optionalFeatures`. See also `hasDouble`.
  std::vector<std::string> Lacks;

  /// Where each figure comes from, by its key in the file.
  std::map<std::string, Provenance, std::less<>> Sources;

  bool hasDouble() const { return DoubleCost > 0; }
  /// Whether it is known to put kernels in about the right order.
  bool ranksWell() const { return Checked.Ranking >= 0.75; }
  bool lacks(std::string_view Feature) const;
  /// Whether so many neighbours can combine their values with no local memory.
  bool shufflesAmong(double Items) const { return Items <= Lanes && !lacks("sub-groups"); }
  /// The time to start one group.
  double dispatchNs(double Warps) const {
    return std::max(GroupDispatchNs, WarpDispatchNs * Warps);
  }
  /// `Required` is for a kernel with reqd_work_group_size.
  unsigned largestGroup(bool Required) const {
    return Required || !DefaultMaxGroupSize || DefaultMaxGroupSize > MaxGroupSize
               ? MaxGroupSize
               : DefaultMaxGroupSize;
  }
  std::vector<std::string> definedMacros() const;
  /// The feature macros that its compiler leaves undefined.
  std::vector<std::string> absentMacros() const;
  /// What this vendor's users call a warp, and a granule.
  std::string WarpName;
  std::string GranuleName;

  bool operator==(const Profile &) const = default;
};

struct OptionalFeature {
  std::string_view Name;
  /// The one to test for comes first. Not every feature has one.
  std::vector<std::string> Macros;
};

const std::vector<OptionalFeature> &optionalFeatures();

/// The macros of extensions and features that kernlint's Clang may define, and a device may lack.
const std::vector<std::string> &optionalMacros();

inline constexpr unsigned BankBytes = 4;
inline constexpr unsigned MaxLanes = 64;

std::vector<std::string> builtinTargets();

/// Loads a built-in target by name, or a profile by path. Throws `Error`.
Profile loadProfile(const std::string &NameOrPath);

/// `Origin` names the text in error messages.
Profile parseProfile(std::string_view Text, const std::string &Origin);

/// It differs if any figure does.
std::string digestOfFigures(const Profile &Target);

/// The profile as a file that stands alone.
std::string toToml(const Profile &Target);

} // namespace kernlint
