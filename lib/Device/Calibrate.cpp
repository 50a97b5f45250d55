#include "kernlint/Device/Devices.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Numbers.h"
#include "kernlint/Core/Words.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace kernlint {
namespace {

constexpr std::string_view Probes =
#include "Probes.inc"
    ;
constexpr unsigned StageSeconds = 30;
constexpr int64_t WordBytes = 4;
/// Doubling a stride costs at least this, until the stride is as long as the unit that is moved.
constexpr double StillRising = 1.4;

/// To three digits, since the fourth is noise.
double kept(double Value) { return rounded(Value, 3); }

class Calibration {
public:
  explicit Calibration(const Device &On)
      : On(On), Info(On.Info), Target(loadProfile(Info.IsGpu ? "generic" : "cpu")),
        Group(std::bit_floor(std::min<uint64_t>(Info.MaxGroupSize, 256))),
        // Far more than any cache holds.
        Bytes(std::bit_floor(std::min<uint64_t>(
            {Info.MaxBufferBytes, Info.MemoryBytes / 4, Info.IsGpu ? 1U << 30 : 1U << 27}))),
        Busy(static_cast<int64_t>(Info.ComputeUnits) * Group * (Info.IsGpu ? 32 : 4)) {
    for (auto &Entry : Target.Sources)
      Entry.second = Provenance::Guessed;
    Target.Checked = {};
    Target.Name = "calibrated";
    Target.Description = Info.Name;
    note("compute_units", Target.ComputeUnits, Info.ComputeUnits, Provenance::Published);
    note("max_group_size", Target.MaxGroupSize, Info.MaxGroupSize, Provenance::Published);
    note("local_bytes_per_group", Target.LocalBytesPerGroup, Info.LocalBytes,
         Provenance::Published);
    Target.LocalBytesPerUnit = std::max(Target.LocalBytesPerUnit, Target.LocalBytesPerGroup);
    Target.UsualGroupSize = std::min<unsigned>(Target.UsualGroupSize, Group);
    noteFeatures();
    if (Info.ClockMhz > 0)
      note("clock_ghz", Target.ClockGhz, static_cast<double>(Info.ClockMhz) / 1000,
           Provenance::Published);
  }

  void launchAndDispatch() {
    const int64_t Groups = Info.IsGpu ? 1 << 20 : 1 << 18;
    const auto Largest =
        static_cast<int64_t>(std::bit_floor(std::min<uint64_t>(Info.MaxGroupSize, 1024)));
    const std::vector<StepResult> Times =
        run(WordBytes, {step("empty", Group), step("empty", Groups * Group),
                        step("empty", Groups * Largest, 0, Largest)});
    const auto PerGroup = [&](const StepResult &Each) {
      return 1e9 * std::max(0.0, Each.median() - Times[0].median()) / static_cast<double>(Groups);
    };
    note("lanes", Target.Lanes, std::bit_floor(std::clamp<uint64_t>(Times[0].Lanes, 1, MaxLanes)),
         Provenance::Published);
    Target.SubGroupSizes = {Target.Lanes};
    Target.BankLanes = std::min(Target.BankLanes, Target.Lanes);
    note("launch_us", Target.LaunchUs, kept(1e6 * Times[0].median()));
    note("group_dispatch_ns", Target.GroupDispatchNs, kept(PerGroup(Times[1])));
    note("warp_dispatch_ns", Target.WarpDispatchNs,
         kept(PerGroup(Times[2]) * Target.Lanes / static_cast<double>(Largest)));
  }

  void memory() {
    constexpr int64_t WidestStride = 64;
    std::vector<Step> Steps = {step("copy", Bytes / 16)};
    for (const char *Kernel : {"strided_load", "strided_store"})
      for (uint32_t Stride = 4; Stride <= WidestStride; Stride *= 2)
        Steps.push_back(step(Kernel, Bytes / WordBytes / WidestStride, Stride));
    const std::vector<StepResult> Times = run(Bytes, Steps);
    note("bandwidth_gb_s", Target.BandwidthGbS,
         kept(2e-9 * static_cast<double>(Bytes) / busySeconds(Times[0])));
    const size_t Strides = Times.size() / 2;
    const auto Plateau = [&](size_t First) {
      size_t Next = First;
      while (Next + 1 < First + Strides &&
             busySeconds(Times[Next + 1]) >= StillRising * busySeconds(Times[Next]))
        ++Next;
      return 4 * WordBytes << (Next - First);
    };
    // A load fetches a whole burst, and a store dirties only its granule.
    note("burst_bytes", Target.BurstBytes, Plateau(1));
    note("granule_bytes", Target.GranuleBytes,
         std::min<int64_t>(Plateau(1 + Strides), Target.BurstBytes));
    Target.LineBytes = std::max(Target.LineBytes, Target.BurstBytes);
  }

  void banks() {
    constexpr uint32_t MostBanks = 64;
    std::vector<Step> Steps;
    for (uint32_t Stride = 1; Stride <= MostBanks; Stride *= 2)
      Steps.push_back(step("banks", Busy, Stride));
    const std::vector<StepResult> Times = run(std::max<int64_t>(Busy, 4096) * WordBytes, Steps);
    size_t Last = Times.size() - 1;
    while (Last > 0 && busySeconds(Times[Last]) < StillRising * busySeconds(Times[Last - 1]))
      --Last;
    // With banks, the slowest stride is many times slower than the fastest.
    note("banks", Target.Banks,
         Info.IsGpu && busySeconds(Times[Last]) > 3 * busySeconds(Times[0]) ? 1U << Last : 0);
  }

  void arithmetic() {
    constexpr uint32_t Rounds = 256;
    constexpr int64_t Atomics = 1 << 20;
    std::vector<Step> Steps = {step("one_counter", Atomics), step("floats", Busy, Rounds),
                               step("specials", Busy, Rounds)};
    if (Info.has("cl_khr_fp64"))
      Steps.push_back(step("doubles", Busy, Rounds));
    const std::vector<StepResult> Times = run(Busy * WordBytes, Steps);
    const double Floats = busySeconds(Times[1]);
    note("atomic_ns", Target.AtomicNs, kept(1e9 * busySeconds(Times[0]) / Atomics));
    note("float_lanes", Target.FloatLanes,
         kept(static_cast<double>(Busy) * Rounds * 64 /
              (Floats * 1e9 * Target.ClockGhz * Target.ComputeUnits)));
    note("special_cost", Target.SpecialCost, kept(busySeconds(Times[2]) / Floats));
    note("double_cost", Target.DoubleCost,
         Times.size() > 3 ? kept(busySeconds(Times[3]) / Floats) : 0);
  }

  const Device &On;
  const DeviceInfo &Info;
  Profile Target;

private:
  /// Drivers build more than they announce, so what is not announced only loses its macro.
  void noteFeatures() {
    if (const size_t Space = Info.Version.find(' '); Space != std::string::npos)
      if (const double Version = std::strtod(Info.Version.c_str() + Space, nullptr); Version > 0)
        note("opencl_version", Target.OpenClVersion, Version, Provenance::Published);
    std::erase_if(Target.Macros, [&](const std::string &Each) {
      return Each.starts_with('!') || (Each.starts_with("cl_") && !Info.has(Each));
    });
    // Only a device of 3.0 or later lists the features of the language.
    for (const std::string &Name : optionalMacros())
      if (!Info.has(Name) && (Name.starts_with("cl_") || Target.OpenClVersion >= 3))
        Target.Macros.push_back("!" + Name);
    std::erase_if(Target.Lacks, [&](const std::string &Feature) {
      const auto Known = std::ranges::find(optionalFeatures(), Feature, &OptionalFeature::Name);
      return Known->Macros.empty() || Info.has(Known->Macros.front());
    });
  }

  template <typename Figure, typename Number>
  void note(const char *Key, Figure &Member, Number Value,
            Provenance Source = Provenance::Measured) {
    Member = static_cast<Figure>(Value);
    Target.Sources[Key] = Source;
  }

  Step step(const char *Kernel, int64_t Items, uint32_t Number = 0, int64_t Local = 0) const {
    const auto Memory = Argument::Kind::Memory;
    return {Kernel,
            {{Items, 1, 1}},
            {{Local ? Local : Group, 1, 1}},
            {{Memory, 0},
             {Memory, 1},
             {Argument::Kind::Value, 0, {reinterpret_cast<const char *>(&Number), sizeof Number}}},
            TimedRepeats};
  }

  /// The data is random, since some devices compress zeros.
  std::vector<StepResult> run(uint64_t BufferBytes, std::vector<Step> Steps) const {
    const MemorySpec Buffer{BufferBytes, WordBytes, {{0, WordBytes}}, UINT32_MAX};
    return runJob(On, {0, std::string(Probes), "", {Buffer, Buffer}, std::move(Steps)},
                  StageSeconds)
        .Steps;
  }

  double busySeconds(const StepResult &Each) const {
    return std::max(Each.median() - 1e-6 * Target.LaunchUs, Each.median() / 10);
  }

  const int64_t Group;
  const int64_t Bytes;
  /// Work-items enough to fill the device several times.
  const int64_t Busy;
};

} // namespace

Profile calibrate(const Device &On, const std::function<void(const std::string &)> &Progress) {
  Calibration Measuring(On);
  const std::pair<const char *, void (Calibration::*)()> Stages[] = {
      {"launch and dispatch", &Calibration::launchAndDispatch},
      {"bandwidth and granule", &Calibration::memory},
      {"banks of local memory", &Calibration::banks},
      {"arithmetic and atomics", &Calibration::arithmetic}};
  for (size_t I = 0; I < std::size(Stages); ++I) {
    Progress(fmt::format("[{}/{}] measuring {} on {}", I + 1, std::size(Stages), Stages[I].first,
                         On.Info.Name));
    (Measuring.*Stages[I].second)();
  }
  return Measuring.Target;
}

} // namespace kernlint
