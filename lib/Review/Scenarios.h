// What nobody gave is searched for, and findings are judged over the results.
#pragma once

#include "kernlint/Engine/Engine.h"
#include "kernlint/Project/Selection.h"

namespace kernlint {

/// What the selected rules, and those that they build on, make of a kernel under one scenario.
std::vector<Finding> judge(const AnalysedKernel &Subject, const Selection &Rules);

struct Judgement {
  /// Under the likeliest scenario, which is the one that is priced.
  AnalysedKernel Subject;
  std::vector<Finding> Findings;
  Coverage Covered;
  std::vector<Shortfall> Limits;
};

Judgement judgeOverScenarios(Engine &Analyser, const Request &Asked, const Selection &Rules,
                             const VendorCompiler &Named);

} // namespace kernlint
