#include "kernlint/Model/Profile.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Launch.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Model/Estimate.h"
#include "kernlint/Model/Toml.h"
#include "kernlint/System/Files.h"

#include <toml++/toml.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <span>
#include <variant>

namespace kernlint {
namespace {

constexpr int64_t FormatVersion = 1;

struct Builtin {
  std::string_view Name;
  std::string_view Text;
};
constexpr Builtin Builtins[] = {
#include "Profiles.inc"
};

struct Figure {
  std::string_view Key;
  std::variant<unsigned Profile::*, double Profile::*, bool Profile::*> Member;
  bool MayBeZero = false;
  /// If set, the figure is a power of two up to this.
  unsigned PowerOfTwoUpTo = 0;
  bool Optional = false;
};

constexpr Figure optional(std::string_view Key, auto Member) {
  return {.Key = Key, .Member = Member, .MayBeZero = true, .Optional = true};
}

/// Left out, it has the value that `Profile` gives it.
constexpr Figure defaulted(std::string_view Key, auto Member, unsigned PowerOfTwoUpTo = 0) {
  return {.Key = Key, .Member = Member, .PowerOfTwoUpTo = PowerOfTwoUpTo, .Optional = true};
}

constexpr Figure Figures[] = {
    {"lanes", &Profile::Lanes, false, MaxLanes},
    {"compute_units", &Profile::ComputeUnits},
    {"warps_per_unit", &Profile::WarpsPerUnit},
    {"groups_per_unit", &Profile::GroupsPerUnit},
    {"max_group_size", &Profile::MaxGroupSize},
    {"usual_group_size", &Profile::UsualGroupSize, false, 1024},
    {"register_bytes", &Profile::RegisterBytes},
    {"clock_ghz", &Profile::ClockGhz},
    {"granule_bytes", &Profile::GranuleBytes, false, 256},
    {"burst_bytes", &Profile::BurstBytes, false, 256},
    {"line_bytes", &Profile::LineBytes, false, 256},
    {"lines_per_clock", &Profile::LinesPerClock},
    {"request_bytes", &Profile::RequestBytes, false, 128},
    {"request_components", &Profile::RequestComponents, false, 16},
    {"splits_vector_functions", &Profile::SplitsVectorFunctions},
    {"bandwidth_gb_s", &Profile::BandwidthGbS},
    {"cache_bytes_per_clock", &Profile::CacheBytesPerClock},
    {"store_granule_clocks", &Profile::StoreGranuleClocks, true},
    {"store_line_clocks", &Profile::StoreLineClocks, true},
    {"write_combining_lines", &Profile::WriteCombiningLines, true},
    {"banks", &Profile::Banks, true, 64},
    {"bank_lanes", &Profile::BankLanes, false, MaxLanes},
    {"pairs_local_loads", &Profile::PairsLocalLoads},
    {"local_bytes_per_group", &Profile::LocalBytesPerGroup},
    {"local_bytes_per_unit", &Profile::LocalBytesPerUnit},
    {"float_lanes", &Profile::FloatLanes},
    {"separate_pipes", &Profile::SeparatePipes},
    {"integer_cost", &Profile::IntegerCost},
    {"special_cost", &Profile::SpecialCost},
    {"double_cost", &Profile::DoubleCost, true},
    {"double_conversion_cost", &Profile::DoubleConversionCost, true},
    {"launch_us", &Profile::LaunchUs, true},
    {"group_dispatch_ns", &Profile::GroupDispatchNs, true},
    {"warp_dispatch_ns", &Profile::WarpDispatchNs, true},
    {"turnover_ns", &Profile::TurnoverNs, true},
    {"memory_latency_ns", &Profile::MemoryLatencyNs},
    {"loaded_latency_factor", &Profile::LoadedLatencyFactor},
    {"cache_latency_ns", &Profile::CacheLatencyNs},
    {"atomic_ns", &Profile::AtomicNs},
    {"atomic_queue_bytes", &Profile::AtomicQueueBytes},
    optional("opencl_version", &Profile::OpenClVersion),
    optional("default_max_group_size", &Profile::DefaultMaxGroupSize),
    optional("constant_bytes", &Profile::ConstantBytes),
    optional("barrier_groups_per_unit", &Profile::BarrierGroupsPerUnit),
    optional("wide_groups_per_unit", &Profile::WideGroupsPerUnit),
    optional("local_reserved_bytes", &Profile::LocalReservedBytes),
    optional("local_least_bytes", &Profile::LocalLeastBytes),
    optional("local_step_bytes", &Profile::LocalStepBytes),
    optional("local_power_of_two", &Profile::LocalPowerOfTwo),
    optional("register_files", &Profile::RegisterFiles),
    optional("register_file_bytes", &Profile::RegisterFileBytes),
    optional("warp_register_bytes", &Profile::WarpRegisterBytes),
    optional("register_array_elements", &Profile::RegisterArrayElements),
    optional("merges_accesses", &Profile::MergesAccesses),
    optional("scalar_loads", &Profile::ScalarLoads),
    optional("near_cache_bytes", &Profile::NearCacheBytes),
    optional("local_takes_cache", &Profile::LocalTakesCache),
    optional("cache_bytes", &Profile::CacheBytes),
    optional("request_clocks", &Profile::RequestClocks),
    optional("lane_bytes_per_clock", &Profile::LaneBytesPerClock),
    optional("local_request_clocks", &Profile::LocalRequestClocks),
    optional("texels_per_clock", &Profile::TexelsPerClock),
    defaulted("register_step", &Profile::RegisterStep),
    defaulted("image_granule_rows", &Profile::ImageGranuleRows, 16),
    defaulted("broadcast_lanes", &Profile::BroadcastLanes, MaxLanes),
    defaulted("pass_clocks", &Profile::PassClocks),
    defaulted("local_pass_clocks", &Profile::LocalPassClocks),
    defaulted("half_cost", &Profile::HalfCost),
    defaulted("rounding_cost", &Profile::RoundingCost),
    defaulted("issue_clocks", &Profile::IssueClocks),
    defaulted("dependent_issue_clocks", &Profile::DependentIssueClocks),
    defaulted("near_latency_clocks", &Profile::NearLatencyClocks),
    defaulted("local_latency_clocks", &Profile::LocalLatencyClocks),
    defaulted("barrier_clocks", &Profile::BarrierClocks),
};

constexpr const char *KindNames[] = {"gpu", "cpu", "fpga"};
constexpr const char *DriverNames[] = {"first-dimension", "each-dimension", "single-item"};
constexpr const char *SourceNames[] = {"measured", "published", "guessed", "fitted"};

const Builtin *findBuiltin(std::string_view Name) {
  const auto *Found = std::ranges::find(Builtins, Name, &Builtin::Name);
  return Found == std::end(Builtins) ? nullptr : Found;
}

class ProfileReader {
public:
  explicit ProfileReader(std::string Origin) : Origin(std::move(Origin)) {}

  Profile read(const toml::table &File) {
    if (File["format_version"].value<int64_t>() != FormatVersion)
      throw Error("{}: a target profile needs 'format_version = {}'", Origin, FormatVersion);
    if (const toml::node *Base = File.get("base"))
      inherit(*Base);
    Result.Name = std::filesystem::path(Origin).stem();
    for (const auto &[Key, Value] : File)
      readEntry(Key.str(), Value);
    for (const Figure &Wanted : Figures)
      if (!Wanted.Optional && !Result.Sources.contains(Wanted.Key))
        throw Error("{}: '{}' is missing; give it, or name a 'base' target", Origin, Wanted.Key);
    if (Result.GranuleBytes > Result.BurstBytes || Result.BurstBytes > Result.LineBytes)
      throw Error("{}: granule_bytes, burst_bytes and line_bytes must not fall", Origin);
    if (Result.FittedOn.empty() && File.contains("fitted"))
      throw Error("{}: figures under [fitted] need 'fitted_on', which says on what", Origin);
    // A base's widths say nothing about a device with other lanes.
    if (!File.contains("sub_group_sizes") && Result.Lanes != BaseLanes)
      Result.SubGroupSizes = {Result.Lanes};
    return Result;
  }

private:
  [[noreturn]] void fail(const toml::node &At, const std::string &Message) const {
    throw Error("{}:{}: {}", Origin, At.source().begin.line, Message);
  }

  std::string text(std::string_view Key, const toml::node &Value) const {
    if (!Value.is_string())
      fail(Value, fmt::format("'{}' must be a string", Key));
    return Value.as_string()->get();
  }

  std::vector<std::string> texts(std::string_view Key, const toml::node &Value) const {
    if (!Value.is_array())
      fail(Value, fmt::format("'{}' must be a list of strings", Key));
    std::vector<std::string> All;
    for (const toml::node &Each : *Value.as_array())
      All.push_back(text(Key, Each));
    return All;
  }

  std::vector<unsigned> numbers(const Figure &Wanted, const toml::node &Value) const {
    if (!Value.is_array())
      fail(Value, fmt::format("'{}' must be a list of numbers", Wanted.Key));
    std::vector<unsigned> All;
    for (const toml::node &Each : *Value.as_array())
      assign(All.emplace_back(), Wanted, Each);
    return All;
  }

  void readLacks(const toml::node &Value) {
    std::vector<std::string> Known;
    for (const OptionalFeature &Each : optionalFeatures())
      Known.emplace_back(Each.Name);
    Result.Lacks = texts("lacks", Value);
    for (const std::string &Name : Result.Lacks)
      if (!std::ranges::count(Known, Name))
        fail(Value, fmt::format("unknown feature '{}'; there are {}", Name, listed(Known)));
  }

  template <typename Enum>
  Enum choice(std::string_view Key, const toml::node &Value,
              std::span<const char *const> Names) const {
    const auto Found = std::ranges::find(Names, text(Key, Value));
    if (Found == Names.end())
      fail(Value, fmt::format("'{}' must be one of {}", Key, fmt::join(Names, ", ")));
    return static_cast<Enum>(Found - Names.begin());
  }

  /// Another device's figures are only guesses about this one.
  void inherit(const toml::node &Base) {
    const std::string Name = text("base", Base);
    if (!findBuiltin(Name))
      fail(Base,
           fmt::format("unknown base target '{}'{}", Name, suggestion(Name, builtinTargets())));
    Result = loadProfile(Name);
    Result.Description.clear();
    Result.FittedOn.clear();
    Result.Checked = {};
    BaseLanes = Result.Lanes;
    for (auto &Entry : Result.Sources)
      Entry.second = Provenance::Guessed;
  }

  void readEntry(std::string_view Key, const toml::node &Value) {
    const auto *Section = std::ranges::find(SourceNames, Key);
    if (Section != std::end(SourceNames) && Value.is_table()) {
      for (const auto &[FigureKey, Number] : *Value.as_table())
        readFigure(FigureKey.str(), Number, static_cast<Provenance>(Section - SourceNames));
    } else if (Key == "accuracy" && Value.is_table()) {
      for (const auto &[Name, Entry] : *Value.as_table())
        readAccuracy(Name.str(), Entry);
    } else if (Key == "processor") {
      Result.Processor = text(Key, Value);
    } else if (Key == "fitted_on") {
      Result.FittedOn = text(Key, Value);
    } else if (Key == "name") {
      Result.Name = text(Key, Value);
    } else if (Key == "description") {
      Result.Description = text(Key, Value);
    } else if (Key == "warp_name") {
      Result.WarpName = text(Key, Value);
    } else if (Key == "granule_name") {
      Result.GranuleName = text(Key, Value);
    } else if (Key == "macros") {
      Result.Macros = texts(Key, Value);
    } else if (Key == "lacks") {
      readLacks(Value);
    } else if (Key == "sub_group_sizes") {
      Result.SubGroupSizes = numbers({.Key = Key, .PowerOfTwoUpTo = WidestSubGroup}, Value);
      std::ranges::sort(Result.SubGroupSizes);
      if (Result.SubGroupSizes.empty())
        fail(Value, "'sub_group_sizes' needs at least one size");
    } else if (Key == "max_group_dimensions") {
      Result.MaxGroupDimensions = numbers({Key}, Value);
      if (!Result.MaxGroupDimensions.empty() && Result.MaxGroupDimensions.size() != 3)
        fail(Value, "'max_group_dimensions' needs three sizes, or none");
    } else if (Key == "kind") {
      Result.Kind = choice<DeviceKind>(Key, Value, KindNames);
    } else if (Key == "driver_local_size") {
      Result.DriverLocal = choice<DriverChoice>(Key, Value, DriverNames);
    } else if (Key != "format_version" && Key != "base") {
      fail(Value, fmt::format("unknown key '{}'; figures go under [measured], [published], "
                              "[fitted] or [guessed]",
                              Key));
    }
  }

  void readAccuracy(std::string_view Key, const toml::node &Value) {
    if (Key == "ranking") {
      Result.Checked.Ranking = Value.value_or(2.0);
      if (!(std::abs(Result.Checked.Ranking) <= 1))
        fail(Value, "'ranking' must be a correlation, from -1 to 1");
      return;
    }
    std::vector<std::string> Known = {"ranking", "other"};
    for (size_t I = 0; I < LimitCount; ++I)
      Known.emplace_back(toString(static_cast<Limit>(I)));
    if (!std::ranges::count(Known, Key))
      fail(Value, fmt::format("unknown bound '{}'{}", Key, suggestion(Key, Known)));
    std::array<double, 2> &Range = Result.Checked.Ranges[std::string(Key)];
    if (const toml::array *Ends = Value.as_array(); Ends && Ends->size() == Range.size())
      for (size_t I = 0; I < Range.size(); ++I)
        assign(Range[I], {Key}, (*Ends)[I]);
    if (Range[0] <= 0 || Range[0] > 1 || Range[1] < 1)
      fail(Value, fmt::format("'{}' must be two factors around 1, such as [0.8, 1.5]", Key));
  }

  void readFigure(std::string_view Key, const toml::node &Value, Provenance Source) {
    const auto *Found = std::ranges::find(Figures, Key, &Figure::Key);
    if (Found == std::end(Figures)) {
      std::vector<std::string> Known;
      for (const Figure &Each : Figures)
        Known.emplace_back(Each.Key);
      fail(Value, fmt::format("unknown figure '{}'{}", Key, suggestion(Key, Known)));
    }
    if (std::ranges::find(Given, Found) != Given.end())
      fail(Value, fmt::format("'{}' is given twice", Key));
    Given.push_back(Found);
    std::visit([&](auto Member) { assign(Result.*Member, *Found, Value); }, Found->Member);
    // To switch off a base's limit is to have no such figure.
    if (Found->Optional &&
        std::visit([&](auto Member) { return static_cast<double>(Result.*Member) == 0; },
                   Found->Member))
      Result.Sources.erase(std::string(Key));
    else
      Result.Sources[std::string(Key)] = Source;
  }

  void assign(bool &Member, const Figure &Wanted, const toml::node &Value) const {
    if (!Value.is_boolean())
      fail(Value, fmt::format("'{}' must be true or false", Wanted.Key));
    Member = Value.as_boolean()->get();
  }

  void assign(double &Member, const Figure &Wanted, const toml::node &Value) const {
    Member = Value.is_number() ? Value.value_or(-1.0) : -1;
    if (!(Member > 0 && Member < 1e9) && !(Member == 0 && Wanted.MayBeZero))
      fail(Value, fmt::format("'{}' must be a positive number below 1e9", Wanted.Key));
  }

  void assign(unsigned &Member, const Figure &Wanted, const toml::node &Value) const {
    double Number = 0;
    assign(Number, Wanted, Value);
    Member = static_cast<unsigned>(Number);
    if (Member != Number)
      fail(Value, fmt::format("'{}' must be a whole number", Wanted.Key));
    if (Wanted.PowerOfTwoUpTo && (std::popcount(Member) > 1 || Member > Wanted.PowerOfTwoUpTo))
      fail(Value, fmt::format("'{}' must be a power of two, at most {}", Wanted.Key,
                              Wanted.PowerOfTwoUpTo));
  }

  std::string Origin;
  Profile Result{.WarpName = "warp", .GranuleName = "granule"};
  unsigned BaseLanes = 0;
  std::vector<const Figure *> Given;
};

} // namespace

const char *toString(DeviceKind Kind) { return KindNames[static_cast<size_t>(Kind)]; }
const char *toString(Provenance Source) { return SourceNames[static_cast<size_t>(Source)]; }

std::vector<std::string> builtinTargets() {
  std::vector<std::string> Names;
  for (const Builtin &Each : Builtins)
    Names.emplace_back(Each.Name);
  return Names;
}

Profile parseProfile(std::string_view Text, const std::string &Origin) {
  try {
    return ProfileReader(Origin).read(toml::parse(Text));
  } catch (const toml::parse_error &Failure) {
    throw Error("{}:{}: {}", Origin, Failure.source().begin.line, Failure.description());
  }
}

Profile loadProfile(const std::string &NameOrPath) {
  if (const Builtin *Found = findBuiltin(NameOrPath))
    return parseProfile(Found->Text, NameOrPath + ".toml");
  std::error_code Ignored;
  if (NameOrPath.ends_with(".toml") || std::filesystem::exists(NameOrPath, Ignored))
    return parseProfile(readFile(NameOrPath), NameOrPath);
  const std::string Nearest = suggestion(NameOrPath, builtinTargets());
  throw Error("unknown target '{}'{}", NameOrPath,
              Nearest.empty() ? "; 'kernlint targets' lists them" : Nearest);
}

std::string digestOfFigures(const Profile &Target) {
  std::string Text = fmt::format("{} {} {}", toString(Target.Kind),
                                 static_cast<int>(Target.DriverLocal), Target.Processor);
  for (const Figure &Each : Figures)
    std::visit([&](auto Member) { Text += fmt::format(" {}", Target.*Member); }, Each.Member);
  return digest(Text).substr(0, 8);
}

std::string toToml(const Profile &Target) {
  std::string Text =
      fmt::format("format_version = {}\nname = {}\ndescription = {}\nkind = \"{}\"\n"
                  "driver_local_size = \"{}\"\nwarp_name = {}\ngranule_name = {}\n",
                  FormatVersion, tomlString(Target.Name), tomlString(Target.Description),
                  toString(Target.Kind), DriverNames[static_cast<size_t>(Target.DriverLocal)],
                  tomlString(Target.WarpName), tomlString(Target.GranuleName));
  for (auto [Key, Items] : {std::pair("macros", Target.Macros), {"lacks", Target.Lacks}}) {
    std::ranges::transform(Items, Items.begin(), tomlString);
    Text += fmt::format("{} = [{}]\n", Key, fmt::join(Items, ", "));
  }
  Text += fmt::format("sub_group_sizes = [{}]\nmax_group_dimensions = [{}]\n",
                      fmt::join(Target.SubGroupSizes, ", "),
                      fmt::join(Target.MaxGroupDimensions, ", "));
  for (const auto &[Key, Value] :
       {std::pair("processor", Target.Processor), {"fitted_on", Target.FittedOn}})
    if (!Value.empty())
      Text += fmt::format("{} = {}\n", Key, tomlString(Value));
  for (const auto Source :
       {Provenance::Measured, Provenance::Published, Provenance::Fitted, Provenance::Guessed}) {
    if (Source == Provenance::Fitted && Target.FittedOn.empty())
      continue;
    Text += fmt::format("\n[{}]\n", toString(Source));
    for (const Figure &Each : Figures)
      if (const auto Known = Target.Sources.find(Each.Key);
          Known != Target.Sources.end() && Known->second == Source)
        std::visit([&](auto Member) { Text += fmt::format("{} = {}\n", Each.Key, Target.*Member); },
                   Each.Member);
  }
  if (Target.Checked != Accuracy{})
    Text += fmt::format("\n[accuracy]\nranking = {}\n", Target.Checked.Ranking);
  for (const auto &[Bound, Range] : Target.Checked.Ranges)
    Text += fmt::format("{} = [{}]\n", Bound, fmt::join(Range, ", "));
  return Text;
}

} // namespace kernlint
