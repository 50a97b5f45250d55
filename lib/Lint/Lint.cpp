#include "kernlint/Lint/Lint.h"

#include "kernlint/Review/Collect.h"
#include "kernlint/Review/FileReview.h"

namespace kernlint {

RunResult lint(const RunOptions &Run, const LintOptions &Options) {
  const Agenda Planned = planRun(Run, Options);
  return collect(Planned, Options, runTasks(Planned, Run, [](const Task &Each) {
                   return pack(reviewFile(Each.Read(), Each.Options(), Each.Named));
                 }));
}

} // namespace kernlint
