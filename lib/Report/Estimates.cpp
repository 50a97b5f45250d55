#include "Printers.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

/// One kernel, on each target.
using Columns = std::span<const KernelSummary>;

/// A term below this share of the time is left out.
constexpr double ShownShare = 0.1;

std::string operationsOf(const KernelSummary &Kernel) {
  const Operations &Each = Kernel.OperationsPerItem;
  std::vector<std::string> Parts;
  for (const auto &[Count, Kind] : std::initializer_list<std::pair<double, const char *>>{
           {Each.floats(), "float"},
           {Each.Half, "half"},
           {Each.Double + Each.DoubleConversion, "double"},
           {Each.Special, "special"},
           {Each.Integer, "integer"},
           {Each.Control, "control"}})
    if (Count >= 0.05)
      Parts.push_back(fmt::format("{} {}", amount(Count), Kind));
  return Parts.empty() ? "none" : fmt::to_string(fmt::join(Parts, ", "));
}

std::string registersOf(const KernelSummary &Kernel) {
  if (!Kernel.Compiled)
    return "";
  const auto &[Registers, Spills, Scratch, Lanes, By] = *Kernel.Compiled;
  std::string Text = Registers ? fmt::to_string(*Registers) : "?";
  if (Spills > 0U)
    Text += fmt::format(", {} spilled", byteSize(*Spills));
  else if (Scratch > 0U)
    Text += fmt::format(", {} in memory", byteSize(*Scratch));
  return fmt::format("{} ({})", Text, inert(By));
}

std::string overview(Columns Kernels) {
  Table Rows;
  const auto Row = [&](std::string Label, auto CellOf) {
    std::vector<std::string> Cells = {std::move(Label)};
    for (const KernelSummary &Each : Kernels)
      Cells.push_back(CellOf(Each));
    Rows.add(std::move(Cells));
  };
  Row("target", [](auto &K) { return K.Target; });
  Row("launch", launchOf);
  Row("time", [](auto &K) { return fmt::format("{}, bound by {}", estimatedTime(K), K.Bound); });
  Row("  likely", [](auto &K) {
    return K.LowerBound ? "data decides"
                        : fmt::format("{} to {}", duration(K.LikelySeconds[0]),
                                      duration(K.LikelySeconds[1]));
  });
  if (const std::optional<RecordedTime> &Seen = Kernels.front().Recorded)
    Rows.add(
        {"  recorded", fmt::format("{} on {}", duration(Seen->Took.Median), inert(Seen->Device))});
  for (size_t I = 0; I < Kernels.front().Terms.size(); ++I)
    if (std::ranges::any_of(Kernels,
                            [&](auto &K) { return K.Terms[I].Seconds >= ShownShare * K.Seconds; }))
      Row("  " + Kernels.front().Terms[I].Name,
          [&](auto &K) { return duration(K.Terms[I].Seconds); });
  if (std::ranges::any_of(Kernels, [](auto &K) { return K.Roof.has_value(); }))
    Row("roofline", distanceToRoofline);
  Row("operations per item", operationsOf);
  Row("bytes per item", [](auto &K) { return amount(K.BytesPerItem); });
  Row("vector width", [](auto &K) {
    return fmt::format("{} in memory, {} in arithmetic", byteSize(K.MemoryWidth),
                       amount(K.ArithmeticWidth));
  });
  Row("active lanes",
      [](auto &K) { return fmt::format("{} of {}", amount(K.ActiveLanes), K.Lanes); });
  Row("divergent", [](auto &K) {
    return fmt::format("{}, {}", counted(K.DivergentBranches, "branch"),
                       counted(K.DivergentLoops, "loop"));
  });
  Row("barriers per group", [](auto &K) { return amount(K.BarriersPerGroup); });
  Row("memory", [](auto &K) {
    return fmt::format("{} local, {} private", byteSize(static_cast<double>(K.LocalBytes)),
                       byteSize(static_cast<double>(K.PrivateBytes)));
  });
  if (std::ranges::any_of(Kernels, [](auto &K) { return K.Compiled.has_value(); }))
    Row("registers", registersOf);
  Row("groups per unit", [](auto &K) { return amount(K.GroupsPerUnit); });
  Row("fills of the device",
      [](auto &K) { return K.Fills < 10 ? fmt::format("{:.3g}", K.Fills) : amount(K.Fills); });
  Row("best local size",
      [](auto &K) { return K.BestLocal ? toString(*K.BestLocal) : "set by the kernel"; });
  return Rows.render("  ");
}

std::string caveats(Columns Kernels) {
  std::vector<std::string> Lines;
  if (!Kernels.front().StandIns.empty())
    Lines.push_back("assuming " + listed(toStrings(Kernels.front().StandIns)));
  if (!Kernels.front().Replayed.empty())
    Lines.push_back("counted with the given contents of " + listed(Kernels.front().Replayed));
  Lines.insert(Lines.end(), Kernels.front().Limits.begin(), Kernels.front().Limits.end());
  for (const KernelSummary &Each : Kernels)
    if (!Each.GuessedFigures.empty())
      Lines.push_back(fmt::format("the time on {} rests on a guess at {}", Each.Target,
                                  listed(Each.GuessedFigures)));
  return asNotes(Lines, "  ");
}

/// One heading, or the targets' names if there are several.
std::vector<std::string> headings(std::vector<std::string> Before, const std::string &Counted,
                                  Columns Kernels) {
  for (const KernelSummary &Each : Kernels)
    Before.push_back(Kernels.size() > 1 ? Counted + " on " + Each.Target : Counted);
  Before.emplace_back("basis");
  return Before;
}

std::string accesses(Columns Kernels) {
  Table Rows("rllr");
  Rows.add(
      headings({"line", "access", "kind", "bytes", "stride"}, "transactions (ideal)", Kernels));
  for (size_t I = 0; I < Kernels.front().Accesses.size(); ++I) {
    const AccessSummary &Each = Kernels.front().Accesses[I];
    std::vector<std::string> Cells = {
        lineOf(Each.Range, Kernels.front()), shortened(Each.Text, 40),
        fmt::format("{} {}", toString(Each.Memory), toString(Each.Kind)),
        fmt::to_string(Each.Bytes), Each.Stride.value_or("?")};
    for (const KernelSummary &OnTarget : Kernels)
      Cells.push_back(perRequest(OnTarget.Accesses[I].Predicted));
    Cells.emplace_back(toString(Each.RestsOn));
    Rows.add(std::move(Cells));
  }
  return Rows.asSection();
}

/// Only those that can split.
std::string branches(Columns Kernels) {
  Table Rows("r");
  Rows.add(headings({"line", "condition", "kind"}, "splits", Kernels));
  for (size_t I = 0; I < Kernels.front().Branches.size(); ++I) {
    const BranchSummary &Each = Kernels.front().Branches[I];
    if (Each.UniformIn > Scope::Item)
      continue;
    std::vector<std::string> Cells = {lineOf(Each.Range, Kernels.front()), shortened(Each.Text, 40),
                                      Each.LoopTest ? "loop" : "branch"};
    for (const KernelSummary &OnTarget : Kernels) {
      const BranchSummary &Counts = OnTarget.Branches[I];
      Cells.push_back(Counts.OnData ? "?"
                      : Counts.Predicted.Executions > 0
                          ? percent(Counts.Predicted.Splits / Counts.Predicted.Executions)
                          : "never runs");
    }
    Cells.emplace_back(toString(Each.RestsOn));
    Rows.add(std::move(Cells));
  }
  return Rows.asSection();
}

std::string barriers(const KernelSummary &Kernel) {
  Table Rows("r");
  Rows.add({"line", "call", "reached by", "times per group"});
  for (const BarrierSummary &Each : Kernel.Barriers)
    Rows.add({lineOf(Each.Range, Kernel), Each.Function, toString(Each.ReachedBy),
              amount(Each.PerGroup)});
  return Rows.asSection();
}

} // namespace

std::string printEstimates(const RunResult &Run) {
  std::string Out;
  for (const FileResult &File : Run.Files) {
    for (Columns Rest = File.Kernels; !Rest.empty();) {
      const auto End = std::find_if(Rest.begin() + 1, Rest.end(), [&](const KernelSummary &Each) {
        return Each.Name != Rest[0].Name || Each.Case != Rest[0].Case ||
               Each.Target == Rest[0].Target;
      });
      const Columns Kernels(Rest.begin(), End);
      Rest = {End, Rest.end()};
      Out += fmt::format("{}\n{}{}{}{}{}{}\n", headingOf(Kernels.front()), overview(Kernels),
                         caveats(Kernels), accesses(Kernels), branches(Kernels),
                         barriers(Kernels.front()), printAdvice(Kernels));
    }
  }
  return Out;
}

} // namespace kernlint
