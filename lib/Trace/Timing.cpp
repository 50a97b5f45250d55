#include "kernlint/Trace/Timing.h"

#include "kernlint/Trace/Verdicts.h"

namespace kernlint {

Confirmation judgeAgainstEmpty(const Claim &Said, const StepResult &Own, const StepResult &Empty) {
  const double Share = Empty.median() / Own.median();
  return decide(Share >= Said.Predicted,
                fmt::format("an empty kernel with the same launch takes {}, which is {} of its {}",
                            duration(Empty.median()), percent(Share), duration(Own.median())));
}

Confirmation judgeAgainstLarger(const StepResult &Own, const StepResult &Larger, double Work) {
  // On a full device, time grows with the work.
  constexpr double Room = 0.85;
  const double Ratio = Larger.median() / Own.median();
  return decide(Ratio < Room * Work,
                fmt::format("{} the groups do {} the work in {}, which is {:.2g}x its {}",
                            times(Enlargement), times(Work), duration(Larger.median()), Ratio,
                            duration(Own.median())));
}

Confirmation judgeAgainstSmaller(const StepResult &Own, const StepResult &Smaller) {
  // Groups that hardly slow one another leave room for more, and those that share one limit take
  // time in proportion. In between, the device may have filled up anywhere on the way.
  constexpr double Apart = 1.5;
  constexpr double Full = 0.85 * Enlargement;
  const double Ratio = Own.median() / Smaller.median();
  return {Ratio < Apart   ? Verdict::Confirmed
          : Ratio >= Full ? Verdict::Refuted
                          : Verdict::Inconclusive,
          fmt::format("one in {} of the groups takes {}, and all of them {:.2g}x as long",
                      Enlargement, duration(Smaller.median()), Ratio)};
}

double busyGroups(const Workload &Work) {
  const auto Heaviest = std::ranges::max_element(
      Work.Blocks, {}, [](const BlockWork &Each) { return Each.Runs.Warps * Each.Cost.total(); });
  return Heaviest == Work.Blocks.end() || Heaviest->Runs.Longest <= 0
             ? Work.Groups
             : Heaviest->Runs.Groups / Heaviest->Runs.Longest;
}

} // namespace kernlint
