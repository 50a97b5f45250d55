#include "Regression.h"

#include "kernlint/Core/Numbers.h"
#include "kernlint/Core/Words.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

/// Lines that cost less than this share of their kernel are not stored.
constexpr double TellingShare = 0.01;

/// Keeps noise in the last digits out of the file's history.
double kept(double Value) { return rounded(Value, 4); }

std::string lineKey(const LineCost &Line) { return digest(withoutSpace(Line.Text)).substr(0, 8); }

} // namespace

Cost costOf(const KernelSummary &Kernel) {
  Cost Result{kept(Kernel.Seconds), {}, Kernel.Model};
  double Total = 0;
  for (const LineCost &Each : Kernel.Lines) {
    Result.Lines[lineKey(Each)] += Each.Seconds;
    Total += Each.Seconds;
  }
  for (auto &Entry : Result.Lines)
    Entry.second = kept(Entry.second);
  std::erase_if(Result.Lines,
                [&](const auto &Entry) { return Entry.second <= TellingShare * Total; });
  return Result;
}

std::optional<Finding> regressionOf(const KernelSummary &Kernel, const Cost &Before,
                                    double Allowed) {
  if (kept(Kernel.Seconds) <= Before.Seconds * (1 + Allowed / 100))
    return std::nullopt;
  Finding Found{.Rule = "cost-regression",
                .Level = Severity::Error,
                .RestsOn = Kernel.Run.assumed() ? Basis::Assumed : Basis::Estimated,
                .Kernel = Kernel.Name,
                .Target = Kernel.Target,
                .AboutTarget = true,
                .Message = fmt::format("'{}' has become {} dearer on {}", Kernel.Name,
                                       percent(Kernel.Seconds / Before.Seconds - 1), Kernel.Target),
                .Range = Kernel.Range,
                .Text = Kernel.Name,
                .Help = "if that is meant, write the baseline again"};
  Found.note(fmt::format("it is estimated at {}, and was at {}; the limit is {:g}%",
                         duration(Kernel.Seconds), duration(Before.Seconds), Allowed),
             Kernel.Range);
  const Cost Now = costOf(Kernel);
  const auto Of = [](const Cost &When, const LineCost &Line) {
    const auto Entry = When.Lines.find(lineKey(Line));
    return Entry == When.Lines.end() ? 0 : Entry->second;
  };
  // A line that was only reworded takes the place of one that cost the same.
  const auto Rise = [&](const LineCost &Line) {
    const bool Reworded = llvm::any_of(Before.Lines, [&](const auto &Old) {
      return !Now.Lines.contains(Old.first) && Old.second == Of(Now, Line);
    });
    return Reworded ? 0 : Of(Now, Line) - Of(Before, Line);
  };
  const auto Worst = std::ranges::max_element(Kernel.Lines, {}, Rise);
  if (Worst == Kernel.Lines.end() || Rise(*Worst) <= 0)
    return Found.note("no line costs more, so look to the launch, the barriers and local memory");
  Found.Range = Worst->Range;
  Found.SourceLine = Worst->Text;
  return Found.note(Of(Before, *Worst) > 0
                        ? fmt::format("this line costs {} what it did",
                                      times(Of(Now, *Worst) / Of(Before, *Worst)))
                        : "this line is new or changed, and adds the most");
}

} // namespace kernlint
