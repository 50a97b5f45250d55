// What a whole launch asks of a device, as numbers alone. It is the input of the time model,
// and cheap to copy: a cure is priced by amending a copy and estimating again.
#pragma once

#include "kernlint/Core/Compiled.h"

#include <cstdint>
#include <vector>

namespace kernlint {

enum class Space : uint8_t { Global, Local, Constant, Image, Private };
enum class AccessKind : uint8_t { Load, Store, Atomic };

const char *toString(Space Memory);
/// "CLK_LOCAL_MEM_FENCE"
const char *nameFence(Space Memory);
const char *toString(AccessKind Kind);

/// Scalar operations by kind: a float4 addition is four.
struct Operations {
  double Integer = 0;
  double Float = 0;
  double Double = 0;
  double Special = 0;          ///< Reciprocals, roots and transcendentals.
  double DoubleConversion = 0; ///< To or from double.
  double Control = 0;
  double Half = 0;
  double Comparison = 0; ///< Of floats, with their minima and maxima.
  double Rounding = 0;   ///< Of floats to whole numbers, and conversions to and from integers.

  double floats() const { return Float + Comparison + Rounding; }
  double total() const {
    return Integer + Float + Double + Special + DoubleConversion + Control + Half + Comparison +
           Rounding;
  }
  void add(const Operations &Other, double Times = 1);
};

/// How often a piece of code runs in the launch, counted three ways.
struct Executions {
  double Groups = 0;
  double Warps = 0;
  double Items = 0;
  /// The most runs in any one group, which no number of compute units can shorten.
  double Longest = 0;

  /// Makes each group's path through the code `Times` shorter, for the same work.
  void shorten(double Times) {
    Groups /= Times;
    Longest /= Times;
  }
  void add(const Executions &Other, double Times);
  bool operator==(const Executions &) const = default;
};

/// Straight-line code.
struct BlockWork {
  Executions Runs;
  /// Per execution, once it is compiled.
  Operations Cost;
  /// The share of those operations that lie on the longest chain of dependences.
  double Chained = 1;
  /// The most words that a work-item has in use at once.
  double LiveWords = 0;
  /// Those that make the whole group wait.
  double Barriers = 0;
  /// Copies of this block in an FPGA pipeline, from unrolling the loops around it.
  double Copies = 1;
};

/// What warps ask of memory. A request is one warp executing one access. A transaction is one
/// granule of global memory, or one pass through the banks of local memory.
struct Traffic {
  double Requests = 0;
  double Transactions = 0;
  /// The transactions that the same bytes would take if they lay side by side.
  double Ideal = 0;
  double Lines = 0;
  /// Clocks of the nearest cache, which serves lines together where their words lie in other banks.
  double Passes = 0;
  /// Distinct bytes, summed over requests.
  double Bytes = 0;

  void add(const Traffic &Other, double Times);
  Traffic scaled(double Times) const;
  double waste() const { return Ideal > 0 ? Transactions / Ideal : 1; }
  bool operator==(const Traffic &) const = default;
};

struct AccessWork {
  Space Memory = Space::Global;
  AccessKind Kind = AccessKind::Load;
  unsigned Block = 0;
  unsigned Buffer = 0;
  /// As the target issues it, which may be in several pieces.
  Traffic Issued;
  /// Granules, and memory bursts, that no earlier access of the same group has touched.
  double FreshGranules = 0;
  double FreshBursts = 0;
  double FreshLines = 0;
  /// Of the requests. For the rest, a compiler keeps the value in a register.
  double ShareMade = 1;
  /// Steps of atomic operations in the busiest queue.
  double Queued = 0;
  /// The atomic operations of a group, or for local memory of a warp, that have one address.
  double Sharers = 1;
  /// What one request moves for each lane, less what neighbours share.
  double LaneBytes = 4;
  /// The compiler joins this many requests into one, which leaves this share of the transactions.
  double Merged = 1;
  double MergedTraffic = 1;
  /// A compiler can see that all lanes load one address, which nothing writes.
  bool Broadcast = false;
  /// How often a compare-and-swap is made until it succeeds. The other counts include that.
  double Tries = 1;

  Traffic made() const;
};

/// Loads that are in flight together, so that a warp waits once for all of them.
struct LoadRound {
  unsigned Block = 0;
  /// Per execution of the block.
  double Times = 1;
  /// Accesses, each with its number of loads.
  std::vector<std::pair<unsigned, double>> Loads;
};

/// The distance from the lowest to the highest byte touched, which bounds the traffic that
/// caches let through.
struct BufferSpan {
  double Loaded = 0;
  double Stored = 0;
};

struct Workload {
  double Groups = 1;
  double GroupSize = 1;
  double LocalBytes = 0;
  /// Work-items that enter an FPGA pipeline per clock.
  double ItemsPerClock = 1;
  std::vector<BlockWork> Blocks;
  std::vector<AccessWork> Accesses;
  std::vector<BufferSpan> Buffers;
  std::vector<LoadRound> Rounds;
  /// Of one work-item's arrays that are in memory.
  double PrivateBytes = 0;
  /// The words of the largest round, which a compiler finds registers for if it can.
  double WordsInFlight = 0;
  /// What a vendor's compiler said. Without it, the blocks' live words decide.
  std::optional<Allocation> Allocated;
  /// The buffers have their real size, so those that fit may still be in the cache.
  bool Sized = false;

  double items() const { return Groups * GroupSize; }
};

} // namespace kernlint
