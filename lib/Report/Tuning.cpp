#include "Json.h"
#include "Printers.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

using json::Json;
using Fate = Configuration::Fate;

/// Text is for reading, and the other formats have them all.
constexpr size_t ShownRanks = 20;
constexpr size_t ShownReasons = 10;

std::string valuesOf(const Configuration &Tried) {
  std::vector<std::string> Parts;
  Parts.reserve(Tried.Values.size());
  for (const auto &[Name, Value] : Tried.Values)
    Parts.push_back(fmt::format("{}={}", Name, Value));
  return fmt::to_string(fmt::join(Parts, " "));
}

std::string ranking(const Tuning &Result) {
  const auto Timed = static_cast<size_t>(std::ranges::count_if(
      Result.Ranked, [](const Configuration &Each) { return Each.Measured.has_value(); }));
  const size_t Shown = std::min(Result.Ranked.size(), std::max(ShownRanks, Timed));
  Table Rows(std::string(Result.Ranked.front().Values.size() + (Timed ? 2 : 1), 'r'));
  const auto Add = [&](const Configuration &Of, auto Part, std::string Estimated,
                       std::string Measured, std::string Bound, std::string Launch) {
    std::vector<std::string> Cells;
    std::ranges::transform(Of.Values, std::back_inserter(Cells), Part);
    Cells.push_back(std::move(Estimated));
    if (Timed)
      Cells.push_back(std::move(Measured));
    Cells.insert(Cells.end(), {std::move(Bound), std::move(Launch)});
    Rows.add(std::move(Cells));
  };
  using Entry = std::pair<std::string, std::string>;
  Add(Result.Ranked.front(), &Entry::first, "estimated", "measured", "bound by", "launch");
  for (const Configuration &Each : std::span(Result.Ranked).first(Shown))
    Add(Each, &Entry::second, duration(Each.Seconds),
        Each.Measured ? duration(Each.Measured->Median) : "", Each.Bound, sizesOf(Each.Run));
  return Rows.render("  ") +
         (Shown < Result.Ranked.size()
              ? fmt::format("  and {} more, down to {}\n", Result.Ranked.size() - Shown,
                            duration(Result.Ranked.back().Seconds))
              : "") +
         '\n';
}

/// Those with one reason stand together, under the first of them.
std::string rejections(const Tuning &Result) {
  std::vector<std::pair<const Configuration *, size_t>> Groups;
  std::map<std::string, size_t> ByReason;
  for (const Configuration &Each : Result.Rejected) {
    const auto [Known, New] = ByReason.try_emplace(Each.Reason, Groups.size());
    ++(New ? Groups.emplace_back(&Each, 0) : Groups[Known->second]).second;
  }
  std::string Out;
  for (const auto &[First, Count] : std::span(Groups).first(std::min(Groups.size(), ShownReasons)))
    Out +=
        fmt::format("  rejected {}{}\n    {}\n", inert(valuesOf(*First)),
                    Count > 1 ? fmt::format(", and {} more", Count - 1) : "", inert(First->Reason));
  if (Groups.size() > ShownReasons)
    Out += fmt::format("  and {}; --format json has them all\n",
                       counted(static_cast<double>(Groups.size() - ShownReasons), "more reason"));
  return Out.empty() ? Out : Out + '\n';
}

/// What reads as a number is one.
Json valuesAsJson(const Configuration &Tried) {
  Json Out = Json::object();
  for (const auto &[Name, Value] : Tried.Values) {
    const Json Parsed = Json::parse(Value, nullptr, /*allow_exceptions=*/false);
    Out[Name] = Parsed.is_number() ? Parsed : Json(Value);
  }
  return Out;
}

const char *kindOf(Fate Is) {
  static constexpr std::array Names = {"",         "compile", "device", "defect",
                                       "analysis", "run",     "output"};
  return Names[static_cast<size_t>(Is)];
}

const char *invalidityOf(Fate Is) {
  static constexpr std::array Names = {"correct", "compile", "constraints", "correctness",
                                       "timeout", "runtime", "correctness"};
  return Names[static_cast<size_t>(Is)];
}

Json asT4(const Configuration &Tried) {
  const bool Valid = Tried.Is == Fate::Ranked;
  Json Out = {{"configuration", valuesAsJson(Tried)},
              {"times", {{"runtimes", Json::array()}}},
              {"invalidity", invalidityOf(Tried.Is)},
              {"correctness", Valid ? 1 : 0},
              {"measurements", Json::array()},
              {"objectives", Json::array({Tried.Measured ? "time" : "estimated_time"})}};
  const auto Add = [&](const char *Name, const Json &Value, const char *Unit) {
    Out["measurements"].push_back({{"name", Name}, {"value", Value}, {"unit", Unit}});
  };
  if (Tried.Measured) {
    Add("time", 1e3 * Tried.Measured->Median, "ms");
    Out["times"]["runtimes"].push_back(1e3 * Tried.Measured->Median);
  }
  Valid ? Add("estimated_time", 1e3 * Tried.Seconds, "ms") : Add("reason", Tried.Reason, "");
  return Out;
}

} // namespace

std::string tuningAsText(const Tuning &Result) {
  std::string Out = inert(fmt::format(
      "{}: {}on {}{}", Result.Path, Result.Kernel.empty() ? "" : "kernel '" + Result.Kernel + "' ",
      Result.Target, Result.Device.empty() ? "" : ", measured on " + Result.Device));
  Out += '\n' + (Result.Ranked.empty() ? "" : ranking(Result)) + rejections(Result);
  Out += asNotes(Result.Remarks);
  return Out +
         fmt::format("{} ranked and {} rejected: {} of {}\n", Result.Ranked.size(),
                     Result.Rejected.size(),
                     Result.Exhaustive ? "all that are allowed in a space" : "a part of a space",
                     counted(static_cast<double>(Result.Points), "point"));
}

std::string tuningAsJson(const Tuning &Result) {
  Json Out = json::header();
  Out.update({{"file", Result.Path},
              {"kernel", Result.Kernel},
              {"target", Result.Target},
              {"points", Result.Points},
              {"exhaustive", Result.Exhaustive},
              {"configurations", Json::array()},
              {"rejected", Json::array()},
              {"remarks", Result.Remarks}});
  if (!Result.Device.empty())
    Out["device"] = Result.Device;
  for (const Configuration &Each : Result.Ranked)
    Out["configurations"].push_back(
        {{"values", valuesAsJson(Each)},
         {"estimated_seconds", Each.Seconds},
         {"measured_seconds", Each.Measured ? Json(Each.Measured->Median) : Json()},
         {"bound", Each.Bound},
         {"launch", json::toJson(Each.Run)}});
  for (const Configuration &Each : Result.Rejected)
    Out["rejected"].push_back(
        {{"values", valuesAsJson(Each)}, {"kind", kindOf(Each.Is)}, {"reason", Each.Reason}});
  return json::textOf(Out);
}

std::string tuningAsT4(const Tuning &Result) {
  Json Out = {{"schema_version", "1.0.0"},
              {"metadata", {{"timeunit", "milliseconds"}, {"target", Result.Target}}},
              {"results", Json::array()}};
  for (const auto *Some : {&Result.Ranked, &Result.Rejected})
    for (const Configuration &Each : *Some)
      Out["results"].push_back(asT4(Each));
  return json::textOf(Out);
}

} // namespace kernlint
