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

} // namespace kernlint
