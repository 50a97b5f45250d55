// From one configuration to its estimate, or to the reason why it is rejected.
#pragma once

#include "kernlint/Review/FileReview.h"
#include "kernlint/Trace/SideBySide.h"
#include "kernlint/Tune/Tune.h"

namespace kernlint {

struct Outcome {
  Configuration Tried;
  /// It fails a condition that needs the file, and so is not in the space.
  bool Excluded = false;
  /// Of a condition that has no value.
  std::string BadCondition;
  /// What the estimate rests on, or leaves out.
  std::vector<std::string> Caveats;
};

/// All its work is for a worker to do.
class Trials {
public:
  Trials(SourceFile File, LintOptions Given, std::vector<Condition> Conditions);

  /// What the file declares, with no analysis.
  FileResult survey(const Setting &Values) const;
  Outcome judge(const Setting &Values) const;
  /// Its first launch.
  Entrant entrant(const Setting &Values) const;

  const SourceFile File;
  LintOptions Options;

private:
  LintOptions optionsFor(const Setting &Values) const;

  const std::vector<Condition> Conditions;
};

std::string pack(const Outcome &Result);
Outcome unpack(const TaskOutcome &Ended, const Setting &Values);

} // namespace kernlint
