#include "kernlint/Lint/Lint.h"

#include "Cache.h"
#include "kernlint/Review/Collect.h"

namespace kernlint {

RunResult lint(const RunOptions &Run, const LintOptions &Options) {
  const Agenda Planned = planRun(Run, Options);
  ResultCache Cache(Run, Planned, Options);
  std::vector<std::optional<std::string>> Recalled = Cache.recall(Planned.Tasks);
  Agenda Rest{.ContentBytes = Planned.ContentBytes};
  for (size_t I = 0; I < Recalled.size(); ++I)
    if (!Recalled[I])
      Rest.Tasks.push_back(Planned.Tasks[I]);
  std::vector<TaskOutcome> Fresh =
      runTasks(Rest, Run, [&](const Task &Each) { return Cache.review(Each); });

  std::vector<TaskOutcome> Outcomes;
  Outcomes.reserve(Recalled.size());
  auto Next = Fresh.begin();
  for (std::optional<std::string> &Each : Recalled)
    Outcomes.push_back(Each ? TaskOutcome{std::move(*Each)} : std::move(*Next++));
  return collect(Planned, Options, Outcomes);
}

} // namespace kernlint
