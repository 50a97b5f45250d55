// The observer that counts as hardware counters would.
#pragma once

#include "kernlint/Lanes/Evaluator.h"
#include "kernlint/Lanes/KernelModel.h"
#include "kernlint/Model/Transactions.h"

namespace kernlint {

/// Counts that add up over groups.
struct Tally {
  struct AccessCounts {
    Traffic Issued;
    Traffic Whole;
    bool operator==(const AccessCounts &) const = default;
  };

  explicit Tally(const KernelModel &Model)
      : Blocks(Model.Flow.Blocks.size()), Splits(Blocks.size()),
        Accesses(Model.Sites.Accesses.size()) {}

  void add(const Tally &Other, double Times);
  bool operator==(const Tally &) const = default;

  std::vector<Executions> Blocks;
  std::vector<double> Splits;
  std::vector<AccessCounts> Accesses;
};

/// What was noticed about an access, in any group.
struct AccessNotes {
  Taint Address = 0;
  Taint Control = 0;
  WarpSample Worst;
  Traffic WorstTraffic;
  /// The lowest and highest byte touched.
  int64_t Low = INT64_MAX;
  int64_t High = INT64_MIN;
  /// Where in a line its first address fell, and whether that differed between groups.
  std::optional<int64_t> Phase;
  bool PhaseVaries = false;
  /// In the groups whose footprint was traced: granules, bursts and lines that were new to the
  /// group, and the transactions that they belong to.
  std::array<double, 3> Fresh = {};
  double Traced = 0;

  double span() const { return High < Low ? 0 : static_cast<double>(High - Low + 1); }
};

struct LoopNotes {
  bool Sampled = false;
  bool CutShort = false;
  bool OnData = false;
  std::optional<Taint> Stalls;
};

class Counter : public Observer {
public:
  Counter(const KernelModel &Model, const Scenario &Setting);

  /// Runs one group. Tracing its footprint costs about as much again.
  Tally count(Evaluator &Lanes, const Index &Group, bool TraceFootprint);

  std::vector<AccessNotes> Accesses;
  std::vector<LoopNotes> Loops;
  /// By block: the taint of its condition, and of those that lead to it.
  std::vector<Taint> Conditions;
  std::vector<Taint> Controls;
  llvm::BitVector Visited;

private:
  /// Neighbouring warps nearly always repeat one pattern, so its cost is kept.
  struct Pattern {
    std::vector<Piece> Pieces;
    std::vector<Piece> Unsplit;
    std::vector<int64_t> Offsets;
    uint64_t Lanes = 0;
    int64_t Phase = 0;
    int64_t Low = 0;
    int64_t High = 0;
    Tally::AccessCounts Cost;
    bool SeenInGroup = false;
  };
  /// Of one object in one group, for loads or for stores.
  struct Footprint {
    int64_t Low = INT64_MAX;
    int64_t High = INT64_MIN;
    std::array<double, 3> Fresh = {};
  };

  void onBlock(const Evaluator &Lanes) override;
  void onAccess(const Evaluator &Lanes, unsigned Site, const Register &Address,
                const Register &Second, const Register &Third) override;
  void onBranch(const Evaluator &Lanes, Taint Marks, llvm::ArrayRef<Mask> Ways) override;
  void onSampling(const Evaluator &Lanes, unsigned Loop, unsigned Test,
                  llvm::ArrayRef<int64_t> Exits) override;
  void onCutShort(const Evaluator &, unsigned Loop) override { Loops[Loop].CutShort = true; }
  void onAssumedEnd(const Evaluator &, unsigned Loop) override { Loops[Loop].OnData = true; }
  void onStall(const Evaluator &, unsigned Loop, Taint Marks) override {
    Loops[Loop].Stalls = Marks;
  }

  void countWarp(unsigned Site, std::span<const int64_t> Addresses, uint64_t Active, bool Arbitrary,
                 double Times);
  void countCopy(const Evaluator &Lanes, unsigned Site, int64_t Start, int64_t Count, int64_t Step);
  void traceFootprint(const Evaluator &Lanes, unsigned Site, const Register &Address);
  double newShare(const Evaluator &Lanes, unsigned Site, unsigned UnitBytes);
  void finishFootprint();
  Footprint &footprintOf(unsigned Site);

  const KernelModel &Model;
  const Scenario &Setting;
  const unsigned Width;
  const std::array<unsigned, 3> Units;
  Tally Current;
  std::vector<Pattern> Patterns;
  bool Tracing = false;
  std::array<llvm::DenseSet<int64_t, AddressKeys>, 3> Touched;
  std::vector<std::array<double, 3>> FreshInGroup;
  std::vector<Footprint> Footprints;
  llvm::DenseMap<std::pair<unsigned, unsigned>, std::optional<int64_t>> LoopSteps;
};

} // namespace kernlint
