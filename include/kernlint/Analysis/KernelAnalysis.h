// From a kernel's IR to facts. docs/architecture.md explains the two engines behind it.
#pragma once

#include "kernlint/Core/Facts.h"
#include "kernlint/Frontend/Program.h"
#include "kernlint/Target/Profile.h"

namespace kernlint {

struct KernelModel;

class KernelAnalysis {
public:
  /// The program and the target must outlive the analysis.
  KernelAnalysis(const Kernel &Subject, const SourceMap &Sources, const Profile &Target);
  ~KernelAnalysis();

  /// Throws `Error` if an argument's value does not fit its type.
  KernelFacts facts(const LaunchOptions &Options) const;

  /// The workload of the same launch and arguments in groups of another shape, from few samples.
  Workload workloadWith(const LaunchOptions &Options, const Extent &Local) const;

  /// What warps execute on each line, in a launch with this workload.
  std::vector<std::pair<SourceRange, Operations>> arithmeticByLine(const Workload &Work) const;

private:
  std::unique_ptr<KernelModel> Model;
};

} // namespace kernlint
