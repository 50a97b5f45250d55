// The terms of an estimate, and who causes them.
#pragma once

#include "kernlint/Model/Estimate.h"

namespace kernlint {

using Terms = std::array<double, LimitCount>;

inline double &at(Terms &All, Limit Which) { return All[static_cast<size_t>(Which)]; }

/// What each site adds to each term, in any one unit for a term.
struct Ledger {
  explicit Ledger(const Workload &Work)
      : Accesses(Work.Accesses.size()), Arithmetic(Work.Blocks.size()),
        Barriers(Work.Blocks.size()) {}

  std::vector<Terms> Accesses, Arithmetic, Barriers;
  Terms Overhead = {};

  /// Each term is worth `Seconds` of the estimate.
  TimeShares shareOut(Terms Seconds, double Total) const;
};

/// An estimate in the making. The result has its registers and occupancy.
struct Pricing {
  const Workload &Work;
  const Profile &Target;
  Estimate &Result;
  Ledger &Parts;
};

bool hasBarriers(const Workload &Work);
/// The groups that a compute unit holds at once in this launch.
double groupsTogether(const Workload &Work, const Occupancy &Resident, const Profile &Target);

/// Of a working set that is walked again and again, the share that has left the cache each time.
double evicted(double WorkingSet, double Capacity);

/// Adds the traffic of spills, and the misses of caches that are too small.
Workload withOverflows(Workload Work, const Profile &Target, const Estimate &Known);

/// Returns, by buffer, the share of a group's fetches that go all the way to memory.
std::vector<double> addMemoryTerm(const Pricing &Sum);
void addThroughputTerms(const Pricing &Sum);
void addLatencyTerm(const Pricing &Sum, const std::vector<double> &ColdShares);
/// All the terms of an FPGA.
void addPipelineTerms(const Pricing &Sum);

/// The clocks for which an access keeps the pipe to the nearest cache, or to local memory.
double pipeClocks(const AccessWork &Access, const Workload &Work, const Profile &Target);

} // namespace kernlint
