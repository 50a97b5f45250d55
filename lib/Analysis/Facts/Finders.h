// Each of these fills in one part of a kernel's facts, in this order.
#pragma once

#include "Facts/Census.h"

namespace kernlint {

/// The numbers that the time model needs.
Workload buildWorkload(const KernelModel &Model, const LaunchOptions &Options,
                       const Scenario &Setting, const Census &Counted);

void addAtomicQueues(Workload &Work, const KernelModel &Model, const Scenario &Setting,
                     const Census &Counted);

/// Buffers, accesses, branches, loops and barriers.
void describeSites(KernelFacts &Facts, const KernelModel &Model, const LaunchOptions &Options,
                   const Scenario &Setting, const Census &Counted);

/// Adds the traffic of private arrays that leave registers to the workload.
std::vector<SpilledArray> addSpills(Workload &Work, const KernelModel &Model);

void findEndlessLoops(KernelFacts &Facts, const KernelModel &Model, const Scenario &Setting,
                      const Census &Counted);

void findDivergentBarriers(KernelFacts &Facts, const KernelModel &Model,
                           const LaunchOptions &Options, const Census &Counted);

/// Races, missing barriers and fences, and overruns of local arrays.
void findHazards(KernelFacts &Facts, const KernelModel &Model, const LaunchOptions &Options,
                 const Census &Counted);

class SizeGuards;

void findOverruns(KernelFacts &Facts, const KernelModel &Model, const LaunchOptions &Options,
                  const Census &Counted, const SizeGuards &Guards);

/// Misalignments and overflows.
void findBadAddresses(KernelFacts &Facts, const KernelModel &Model, const Scenario &Setting,
                      const SizeGuards &Guards);

/// Unset reads, and reductions that lose a part.
void findLocalFlows(KernelFacts &Facts, const KernelModel &Model, const LaunchOptions &Options,
                    const Census &Counted, const SizeGuards &Guards);

void findRedundantBarriers(KernelFacts &Facts, const KernelModel &Model);

/// The size of an object, from its declaration or from the user.
Buffer describeBuffer(const MemoryObject &Object, const LaunchOptions &Options);

} // namespace kernlint
