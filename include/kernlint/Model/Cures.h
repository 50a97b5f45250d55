// What a kernel's author could do about its speed, each as the change that it makes to the
// workload. Numbers are indices into the workload's accesses or blocks.
#pragma once

#include "kernlint/Core/Measurements.h"
#include "kernlint/Model/Profile.h"

#include <functional>

namespace kernlint {

class Cure {
public:
  using Change = std::function<void(Workload &, const Profile &)>;
  explicit Cure(Change Amend) : Amend(std::move(Amend)) {}

  Workload appliedTo(Workload Work, const Profile &Target) const {
    Amend(Work, Target);
    return Work;
  }

private:
  Change Amend;
};

namespace cure {

using Numbers = std::vector<unsigned>;
/// Accesses, each with a factor.
using Factors = std::map<unsigned, double>;

/// Lays the lanes' bytes side by side, in each of the `Rows` that a warp spans. What was read again
/// from the cache still is.
Cure coalesce(const Numbers &Accesses, double Rows = 1);
/// So many of each access's requests become one.
Cure widen(const Factors &Accesses);
/// Each access goes in as few requests as aligned vectors take.
Cure keepWhole(const std::map<unsigned, Access> &Accesses);
/// So many work-items share each load, through a tile in local memory. The loads in `Walks` take
/// neighbouring elements from trip to trip, and the same in each lane, so they become vectors.
Cure tile(const Factors &Accesses, const Numbers &Walks);
Cure clearConflicts(const Numbers &Accesses);
/// One atomic stands for all those that share its address.
Cure combineAtomics(const Numbers &Accesses);
Cure keepInRegisters(const std::vector<SpilledArray> &Arrays);
Cure useFloats(const std::vector<Promotion> &Promotions);
Cure useCheaperForms(const std::vector<SlowOperation> &Slow);
/// The kernel keeps the registers that it has, and its values fit into them.
Cure avoidSpills();
Cure removeBarrier(unsigned Block);
Cure halveLocalMemory();

/// Runs the blocks in full warps. With `WithinGroups`, a group still needs a warp for each run.
Cure packLanes(const Numbers &Blocks, bool WithinGroups = false);
/// Shares the blocks' work among `Ways` times as many work-items of the same group.
Cure shareOut(const Numbers &Blocks, double Ways);
/// Shares one work-item's loop among the whole device.
Cure parallelize(const Numbers &Blocks, double Trips);
/// Does the same work in `Times` as many groups.
Cure regroup(double Times);
/// `Times` groups become one.
Cure mergeGroups(double Times);
/// Each work-item takes `Times` as many elements, and has their loads in flight together.
Cure coarsen(double Times, bool Reduces);

inline constexpr double TripsInFlight = 4;
/// The loads of that many of a loop's trips are in flight together.
Cure overlapLoads(const Numbers &Loop);
/// The element that these accesses use stays in a register for the loop's `Trips`.
Cure holdInRegister(const Numbers &Accesses, const Numbers &Loop, double Trips);
/// Each work-item makes `Times` as many results, and each access keeps its share of its requests.
Cure blockInRegisters(const Factors &Shares, double Times);
/// Each group counts into its own copy of the bins, which are so many bytes, and adds that once.
Cure useLocalBins(unsigned Access, double Bytes, double Coarsening);
/// The compiler manages with this many registers, and spills none.
Cure limitRegisters(unsigned Registers);

/// A loop in which each work-item walks along its own row.
struct RowLoop {
  Numbers Blocks;
  unsigned Entry = 0;
  double Trips = 0;
  /// The accesses that move on by one element with each trip.
  Numbers Walks;
  unsigned Reductions = 0;
};
/// `Ways` work-items share each row, and combine their results in a tree.
Cure shareRows(const std::vector<RowLoop> &Loops, double Ways);
/// No cure, but the ground for one: a loop that data bounds has its `Trips`, and not the `Counted`.
Cure supposeRows(const RowLoop &Loop, double Counted);

inline constexpr int64_t UsualSimd = 4;
/// On an FPGA: `Times` as many work-items enter the pipeline per clock.
Cure widenPipeline(double Times);
Cure unroll(const Numbers &Blocks, double Copies);
/// The reverse of a cure: each trip waits for the whole of the one before.
Cure unpipeline();

} // namespace cure
} // namespace kernlint
