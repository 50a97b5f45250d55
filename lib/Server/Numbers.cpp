// A kernel's estimates, as hovers and inlay hints.
#include "Document.h"

#include "kernlint/Core/Escapes.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Report/Report.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace kernlint {
namespace {

using Lines = std::vector<std::string>;

bool isKnown(const AccessSummary &Each) { return Each.Predicted && Each.Predicted->Requests > 0; }
double splitShare(const BranchSummary &Each) {
  return Each.Predicted.Executions > 0 ? Each.Predicted.Splits / Each.Predicted.Executions : 0;
}

Lines numbersOf(const AccessSummary &Each) {
  Lines Out = {fmt::format("{}: {} {} of {}", Each.Text, toString(Each.Memory), toString(Each.Kind),
                           byteSize(Each.Bytes))};
  if (Each.Stride)
    Out.push_back(fmt::format("stride: {} bytes", *Each.Stride));
  if (isKnown(Each))
    Out.push_back(fmt::format("transactions per request: {}, where {} would do",
                              amount(Each.Predicted->Transactions / Each.Predicted->Requests),
                              amount(Each.Predicted->Ideal / Each.Predicted->Requests)));
  Out.push_back(fmt::format("basis: {}", toString(Each.RestsOn)));
  return Out;
}

Lines numbersOf(const BranchSummary &Each) {
  return {fmt::format("{}: {}", Each.Text, Each.LoopTest ? "loop test" : "branch"),
          Each.OnData
              ? "data decides it"
              : fmt::format("splits {} of the warps that reach it", percent(splitShare(Each))),
          fmt::format("the same throughout: the {}", toString(Each.UniformIn))};
}

Lines numbersOf(const BarrierSummary &Each) {
  return {Each.Function, fmt::format("reached by: {}", toString(Each.ReachedBy)),
          fmt::format("times per group: {}", amount(Each.PerGroup))};
}

Lines numbersOf(const KernelSummary &Each) {
  Lines Out = {fmt::format("{}: {}, bound by {}", Each.Name, estimatedTime(Each), Each.Bound),
               "launch: " + launchOf(Each),
               fmt::format("per work-item: {}, {}",
                           counted(Each.OperationsPerItem.total(), "operation"),
                           byteSize(Each.BytesPerItem)),
               fmt::format("active lanes: {} of {}", amount(Each.ActiveLanes), Each.Lanes)};
  if (Each.Roof)
    Out.push_back("roofline: " + distanceToRoofline(Each));
  return Out;
}

std::string asMarkdown(const std::string &Text) { return backslashed(Text, "\\`*_[]<>&!#~|${}"); }

} // namespace

Json hover(const Document &Open, const Client &Editor, const Json &Asked) {
  Positions Places(Open);
  const Json Point = {{"start", Asked.at("position")}, {"end", Asked.at("position")}};
  std::optional<SourceRange> Innermost;
  Lines Parts;
  for (const KernelSummary &Kernel : Open.Result.Files.front().Kernels) {
    const auto Consider = [&](const auto &Each) {
      const auto Size = [](const SourceRange &At) {
        return std::pair(At.EndLine - At.Line, At.EndColumn - At.Column);
      };
      if (!Places.meets(Each.Range, Point) ||
          (Innermost && Each.Range != *Innermost && Size(Each.Range) >= Size(*Innermost)))
        return;
      if (std::exchange(Innermost, Each.Range) != Each.Range)
        Parts.clear();
      Lines Own = numbersOf(Each);
      for (const LineCost &Line : Kernel.Lines)
        if (Line.Range.Line == Each.Range.Line && Line.Range.File == Each.Range.File &&
            Each.Range != Kernel.Range)
          Own.push_back(
              fmt::format("this line: {} of the time", percent(Line.Seconds / Kernel.Seconds)));
      Own.push_back(fmt::format("in '{}' on {}{}{}", Kernel.Name, Kernel.Target,
                                Kernel.Case.empty() ? "" : ", ", Kernel.Case));
      for (std::string &Line : Own)
        Line = Editor.Markdown ? asMarkdown(inert(Line)) : inert(Line);
      Parts.push_back(fmt::to_string(fmt::join(Own, "\n- ")));
    };
    Consider(Kernel);
    std::ranges::for_each(Kernel.Accesses, Consider);
    std::ranges::for_each(Kernel.Branches, Consider);
    std::ranges::for_each(Kernel.Barriers, Consider);
  }
  if (!Innermost)
    return nullptr;
  constexpr size_t MostParts = 6;
  Parts.resize(std::min(Parts.size(), MostParts));
  return {{"contents",
           {{"kind", Editor.Markdown ? "markdown" : "plaintext"},
            {"value", fmt::to_string(fmt::join(Parts, "\n\n"))}}},
          {"range", Places.range(*Innermost)}};
}

Json inlayHints(const Document &Open, const Client &, const Json &Asked) {
  Positions Places(Open);
  Json All = Json::array();
  std::set<SourceRange> Hinted;
  const auto Hint = [&](const auto &Each, const std::string &Label) {
    if (Places.meets(Each.Range, Asked.at("range")) && Hinted.insert(Each.Range).second)
      All.push_back({{"position", Places.range(Each.Range)["end"]},
                     {"label", inert(Label)},
                     {"paddingLeft", true},
                     {"tooltip", fmt::to_string(fmt::join(numbersOf(Each), "\n"))}});
  };
  for (const KernelSummary &Kernel : Open.Result.Files.front().Kernels) {
    for (const AccessSummary &Each : Kernel.Accesses) {
      const double Waste = isKnown(Each) ? Each.Predicted->waste() : 1;
      if (Each.Stride || Waste >= 2)
        Hint(Each, (Each.Stride ? "stride " + *Each.Stride : "scattered") +
                       (Waste >= 2 ? ", " + times(Waste) + " traffic" : ""));
    }
    for (const BranchSummary &Each : Kernel.Branches)
      if (!Each.OnData && Each.Predicted.Splits > 0)
        Hint(Each, "splits " + percent(splitShare(Each)));
    for (const LineCost &Each : Kernel.Lines) {
      const auto End = static_cast<unsigned>(widthOf(Each.Text)) + 1;
      const SourceRange Whole{Each.Range.File, Each.Range.Line, 1, Each.Range.Line, End};
      if (Each.Seconds >= TellingShare * Kernel.Seconds && Places.meets(Whole, Asked.at("range")) &&
          Hinted.insert(Whole).second)
        All.push_back({{"position", Places.range(Whole)["end"]},
                       {"label", percent(Each.Seconds / Kernel.Seconds) + " of the time"},
                       {"paddingLeft", true},
                       {"tooltip", inert(fmt::format("{} of '{}' on {}", duration(Each.Seconds),
                                                     Kernel.Name, Kernel.Target))}});
    }
  }
  return All;
}

} // namespace kernlint
