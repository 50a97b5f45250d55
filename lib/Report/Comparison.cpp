#include "Json.h"
#include "Printers.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kernlint {
namespace {

using json::Json;
using Side = std::optional<KernelSummary>;

/// Less than this is the noise of sampling.
constexpr double Noticeable = 0.01;

std::string nameOf(const KernelChange &Change) {
  const KernelSummary &Kernel = Change.either();
  return (Change.Before && Change.Before->Name != Kernel.Name ? Change.Before->Name + " -> " : "") +
         Kernel.Name + (Kernel.Case.empty() ? "" : ", " + Kernel.Case);
}

std::string speedOf(double Gain) {
  const double Ratio = std::max(Gain, 1 / Gain);
  return Ratio < 1 + Noticeable ? "no change"
         : Ratio < 1.5          ? fmt::format("{} {} time", percent(std::abs(1 / Gain - 1)),
                                     Gain > 1 ? "less" : "more")
                                : fmt::format("{} as {}", times(Ratio), Gain > 1 ? "fast" : "slow");
}

std::string verdictOf(const KernelChange &Change) {
  return !Change.Before  ? "new"
         : !Change.After ? "removed"
         : Change.gain() ? speedOf(*Change.gain())
                         : "not comparable";
}

std::string timeOf(const Side &Kernel) {
  return Kernel ? fmt::format("{} ({})", estimatedTime(*Kernel), Kernel->Bound) : "";
}

std::string outputsOf(const std::array<Lap, 2> &Laps) {
  return !Laps[1].DiffersAt.empty() ? "the outputs differ, first at " + Laps[1].DiffersAt
         : Laps[1].Compared         ? "the outputs agree"
                            : "no outputs were compared, since they write no buffer of one name";
}

std::string measuredOf(const std::array<Lap, 2> &Laps, const std::string &Device) {
  const auto &[Old, New] = Laps;
  if (!Old.Time || !New.Time)
    return fmt::format("the {} one could not be run on {}: {}", Old.Time ? "new" : "old", Device,
                       Old.Time ? New.Problem : Old.Problem);
  return fmt::format("measured on {}: {} to {}, {}; {}", Device, duration(Old.Time->Median),
                     duration(New.Time->Median), speedOf(Old.Time->Median / New.Time->Median),
                     outputsOf(Laps));
}

double secondsOf(const std::optional<LineCost> &Line) { return Line ? Line->Seconds : 0; }

/// Lines that start with - or + as in a patch: those whose cost has moved, and the findings.
std::string detailsOf(const KernelChange &Change, const std::string &Device) {
  Table Rows("lrrr");
  Rows.add({" ", "line", "old", "new", "code"});
  for (const auto &[Old, New] : Change.Lines) {
    if (!Change.Doubt.empty() ||
        std::abs(secondsOf(New) - secondsOf(Old)) <
            Noticeable * std::max(Change.Before->Seconds, Change.After->Seconds))
      continue;
    const LineCost &Line = New ? *New : *Old;
    Rows.add({!Old   ? "+"
              : !New ? "-"
                     : " ",
              lineOf(Line.Range, New ? *Change.After : *Change.Before),
              Old ? duration(Old->Seconds) : "", New ? duration(New->Seconds) : "",
              excerptOf(Line.Text)});
  }
  std::string Out = Rows.rows() > 1 ? Rows.render("") : "";
  const auto Say = [&](char Mark, const std::string &Text) {
    Out += fmt::format("{}  {}\n", Mark, inert(Text));
  };
  for (const auto &[Mark, Findings] : {std::pair('-', &Change.Cured), {'+', &Change.Brought}})
    for (const Finding &Each : *Findings)
      Say(Mark, fmt::format("line {}: {}: {} [{}]", Each.Range.Line, toString(Each.Level),
                            Each.Message, Each.Rule));
  if (!Change.Doubt.empty())
    Say(' ', Change.Doubt);
  if (Change.Measured)
    Say(' ', measuredOf(*Change.Measured, Device));
  return Out;
}

std::vector<std::string> remarksOf(const Comparison &Result) {
  std::vector<std::string> All = Result.Remarks;
  if (std::ranges::any_of(Result.Kernels,
                          [](const KernelChange &Each) { return Each.either().Run.assumed(); }))
    All.emplace_back("some launches are guessed; --global, --local and --arg give them");
  return All;
}

/// Longer than any run of backticks in the text, so that nothing in it can end the code.
std::string fenceFor(const std::string &Text, size_t Least) {
  std::string Fence(Least, '`');
  while (Text.find(Fence) != std::string::npos)
    Fence += '`';
  return Fence;
}

std::string asCode(const std::string &Text, bool InTable = false) {
  std::string Safe;
  for (const char Byte : inert(Text))
    Safe += Byte == '|' && InTable ? "\\|" : std::string(1, Byte);
  const char *Gap = Safe.find('`') == std::string::npos ? "" : " ";
  return fmt::format("{0}{1}{2}{1}{0}", fenceFor(Safe, 1), Gap, Safe);
}

std::string asBlock(const std::string &Lines, const char *Language) {
  return fmt::format("\n{0}{1}\n{2}{0}\n", fenceFor(Lines, 3), Language, Lines);
}

Json toJson(const Side &Kernel, const Lap *Ran) {
  if (!Kernel)
    return nullptr;
  Json Out = {{"name", Kernel->Name},
              {"location", json::toJson(Kernel->Range)},
              {"launch", json::toJson(Kernel->Run)},
              {"bound", Kernel->Bound},
              {"estimated_seconds", Kernel->Seconds},
              {"lower_bound", Kernel->LowerBound}};
  if (Ran && Ran->Time)
    Out["measured_seconds"] = Ran->Time->Median;
  else if (Ran)
    Out["problem"] = Ran->Problem;
  return Out;
}

Json toJson(const KernelChange &Change) {
  const auto &Laps = Change.Measured;
  Json Out = {{"name", Change.either().Name},
              {"target", Change.either().Target},
              {"old", toJson(Change.Before, Laps ? &Laps->front() : nullptr)},
              {"new", toJson(Change.After, Laps ? &Laps->back() : nullptr)},
              {"gain", Change.gain() ? Json(*Change.gain()) : Json()},
              {"lines", Json::array()}};
  const auto OfLine = [](const std::optional<LineCost> &Line) {
    return Line ? Json{{"location", json::toJson(Line->Range)}, {"seconds", Line->Seconds}}
                : Json();
  };
  for (const auto &[Old, New] : Change.Lines)
    Out["lines"].push_back(
        {{"text", (New ? New : Old)->Text}, {"old", OfLine(Old)}, {"new", OfLine(New)}});
  for (const auto &[Key, Findings] :
       {std::pair("new_findings", &Change.Brought), {"cured_findings", &Change.Cured}}) {
    Out[Key] = Json::array();
    for (const Finding &Each : *Findings)
      Out[Key].push_back(json::toJson(Each));
  }
  if (!Change.either().Case.empty())
    Out["case"] = Change.either().Case;
  if (!Change.Doubt.empty())
    Out["doubt"] = Change.Doubt;
  if (Laps && Laps->front().Time && Laps->back().Time) {
    const auto &[Old, New] = *Laps;
    Out["measured_gain"] = Old.Time->Median / New.Time->Median;
    Out["outputs_agree"] = !New.DiffersAt.empty() ? Json(false)
                           : New.Compared         ? Json(true)
                                                  : Json();
    if (!New.DiffersAt.empty())
      Out["differs_at"] = New.DiffersAt;
  }
  return Out;
}

} // namespace

std::string comparisonAsText(const Comparison &Result) {
  Table Rows;
  Rows.add({"kernel", "target", Result.Old, Result.New, "change"});
  std::string Details;
  for (const KernelChange &Each : Result.Kernels) {
    Rows.add({nameOf(Each), Each.either().Target, timeOf(Each.Before), timeOf(Each.After),
              verdictOf(Each)});
    if (const std::string Lines = detailsOf(Each, Result.Device); !Lines.empty())
      Details +=
          fmt::format("\n{} on {}\n{}", inert(nameOf(Each)), inert(Each.either().Target), Lines);
  }
  return Rows.render("") + Details + asNotes(remarksOf(Result));
}

std::string comparisonAsMarkdown(const Comparison &Result) {
  std::string Out = fmt::format(
      "### kernlint: {} to {}\n\n| Kernel | Target | Old | New | Change |\n|---|---|---|---|---|\n",
      asCode(Result.Old), asCode(Result.New));
  std::string Details;
  for (const KernelChange &Each : Result.Kernels) {
    const bool Slower = Each.gain() && *Each.gain() < 1 / (1 + Noticeable);
    Out += fmt::format("| {} | {} | {} | {} | {} |\n", asCode(nameOf(Each), true),
                       asCode(Each.either().Target, true), timeOf(Each.Before), timeOf(Each.After),
                       Slower ? "**" + verdictOf(Each) + "**" : verdictOf(Each));
    if (const std::string Lines = detailsOf(Each, Result.Device); !Lines.empty())
      Details += fmt::format("\n{} on {}\n{}", asCode(nameOf(Each)), asCode(Each.either().Target),
                             asBlock(Lines, "diff"));
  }
  const std::string Notes = asNotes(remarksOf(Result));
  return Out + Details + (Notes.empty() ? "" : asBlock(Notes, "text"));
}

std::string comparisonAsJson(const Comparison &Result) {
  Json Out = json::header();
  Out["old"] = Result.Old;
  Out["new"] = Result.New;
  if (!Result.Device.empty())
    Out["device"] = Result.Device;
  for (const KernelChange &Each : Result.Kernels)
    Out["kernels"].push_back(toJson(Each));
  Out["remarks"] = remarksOf(Result);
  return json::textOf(Out);
}

} // namespace kernlint
