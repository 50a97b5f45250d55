// A log, sorted back into what each warp did together.
#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Trace/Jobs.h"

#include <cmath>
#include <span>

namespace kernlint {

class Trace {
public:
  using Records = std::span<const Record>;

  Trace(const std::string &Log, const Instrumented &Code, Staging Staged, TracePlan Plan,
        const Profile &Target);

  /// The probes of this kind at a place that the analysis named.
  std::vector<unsigned> probesAt(const SourceRange &Range, Probe::Kind Is) const;
  Records of(unsigned Number) const { return ByProbe[Number]; }
  /// A probe's records, in runs that a warp, or else a group, made together. At a barrier or a
  /// collective, a sub-group takes the place of the warp.
  std::vector<Records> executions(unsigned Number, Scope Together = Scope::Warp) const;
  /// As the target issues the access, or as if it went in one piece.
  Traffic traffic(unsigned Number, AccessKind Kind, bool Split) const;

  int64_t groupSize() const { return Staged.Run.Local.count(); }
  int64_t groupOf(const Record &Each) const { return Each.Item / groupSize(); }
  int64_t subGroupOf(const Record &Each) const {
    return Each.Item % groupSize() / Staged.Run.SubGroup;
  }
  unsigned laneOf(const Record &Each) const { return Each.Item % groupSize() % Target.Lanes; }
  /// Of the first byte that an access moves.
  int64_t offsetOf(const Record &Each) const { return Each.Value + Code.Probes[Each.Probe].Offset; }
  /// What the object really holds, which is more than a sampled run may allocate.
  Staging::Size sizeOf(unsigned Object) const;
  bool strays(const Record &Each) const;
  /// "work-item 3 of group 17"
  std::string nameItem(const Record &Each) const;
  /// "byte 12 of 'tile'"
  std::string namePlace(const Record &Each) const;

  const Instrumented &Code;
  const Staging Staged;
  const TracePlan Plan;
  const Profile &Target;
  /// More was recorded than the log holds.
  bool Overflowed = false;

private:
  std::vector<std::vector<Record>> ByProbe;
};

/// Accesses and branches in the whole launch.
double eventsIn(const Workload &Work, double MostPerItem = INFINITY);

/// Runs the groups of the claims' witnesses, and a sample of the others. Throws `Error`.
Trace runTraced(const Runnable &Runs, const Staging &Staged, const KernelFacts &Facts,
                const Profile &Target, const std::vector<Claim> &Claims,
                const DeviceOptions &Options, SubGroupExchanges Exchanges = {true, false});

/// What a loop's record says.
struct LoopTest {
  explicit LoopTest(const Record &Each)
      : Trip(Each.Value >> 2), Again(Each.Value & 1), OutOfFuel(Each.Value & 2) {}
  int64_t Trip;
  bool Again;
  bool OutOfFuel;
};

/// Of a branch, in the traced groups.
BranchCounts countSplits(const Trace &Seen, unsigned Number);

/// Fills in the summary's measured counts.
void addMeasurements(KernelSummary &Summary, const Trace &Seen);

} // namespace kernlint
