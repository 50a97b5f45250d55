#pragma once

#include "kernlint/Core/Words.h"
#include "kernlint/Model/Patterns.h"
#include "kernlint/Steps/Steps.h"

#include <fmt/format.h>

namespace kernlint {

/// What the authors of steps share.
class Advisor {
public:
  explicit Advisor(const AnalysedKernel &Subject)
      : Subject(Subject), Kernel(Subject.Facts), Target(Subject.target()) {}

  const AnalysedKernel &Subject;
  const KernelFacts &Kernel;
  const Profile &Target;
  std::vector<NextStep> Steps;

  double secondsOf(const Workload &Work) const { return estimate(Work, Target).Seconds; }
  double gain(const Cure &Tried, const Workload &From) const {
    return Subject.Time.Seconds / secondsOf(Tried.appliedTo(From, Target));
  }
  double gain(const Cure &Tried) const { return gain(Tried, Kernel.Work); }

  std::vector<SourceRange> placesOf(const std::vector<unsigned> &Accesses) const;
  /// "'a' and 'b'"
  std::string buffersOf(const std::vector<unsigned> &Accesses) const;
};

// Each of these adds its steps, whatever they gain.
void holdSums(Advisor &A);
/// Through a tile in local memory, and in a block of registers.
void shareLoads(Advisor &A);
void keepBinsLocal(Advisor &A);
void shareRows(Advisor &A);
void overlapLoads(Advisor &A);
void useFewerRegisters(Advisor &A);
/// Returns the best local size, unless the kernel's code fixes it.
std::optional<Extent> reshapeGroup(Advisor &A);

} // namespace kernlint
