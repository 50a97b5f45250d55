// Remembers who last touched each cell of shared memory, and between which barriers, to find the
// accesses that nothing orders.
#pragma once

#include "kernlint/Core/Facts.h"
#include "kernlint/Lanes/Evaluator.h"
#include "kernlint/Lanes/KernelModel.h"

#include <deque>

namespace kernlint {

class AccessTable : public Observer {
public:
  /// Two work-items store to one cell.
  struct Collision {
    Hazard Described;
    /// They were seen to store different values, or values that the evaluator lost track of.
    bool Differ = false;
    /// Both read the cell first.
    bool BothRead = false;
    bool OnData = false;
  };
  using SitePair = std::pair<unsigned, unsigned>;

  AccessTable(const KernelModel &Model, const Scenario &Setting, const Measurements &Facts);

  /// Stores to global memory are remembered from one group to the next.
  void watch(Evaluator &Lanes, const Index &Group);

  std::map<SitePair, Hazard> Unordered;
  std::map<SitePair, Collision> Collisions;
  std::map<unsigned, Stray> Overruns;
  /// The objects in which two work-items met, or in which an access could not be followed.
  llvm::BitVector Shared;
  std::vector<Shortfall> Unchecked;
  /// By block.
  llvm::BitVector Ran;
  /// By access: it loads what ends a loop with a barrier, so work-items have to agree on it.
  llvm::BitVector Steers;

private:
  struct Touch {
    int Site = -1;
    unsigned Item = 0;
    unsigned Group = 0;
    /// How many barriers had passed, and how many of those fenced this memory.
    unsigned Barriers = 0;
    unsigned Fences = 0;
    /// How often its own sub-group had met.
    unsigned Meetings = 0;
    Taint Address = 0;
    Taint Control = 0;
    int64_t Value = 0;
    bool ReadFirst = false;

    explicit operator bool() const { return Site >= 0; }
  };
  struct Cell {
    Touch Write;
    /// The first reader since the last fence, and one other.
    std::array<Touch, 2> Reads;
    bool ManyWriters = false;
  };

  void onAccess(const Evaluator &Lanes, unsigned Site, const Register &Address,
                const Register &Value, const Register &Step) override;
  void onBlock(const Evaluator &Lanes) override { Ran.set(Lanes.block()); }
  void onBarrier(const Evaluator &Lanes, unsigned Site) override;
  void onGap(const Evaluator &Lanes, std::optional<unsigned> Loop) override;
  void onBranch(const Evaluator &Lanes, Taint Marks, llvm::ArrayRef<Mask>) override;

  void onCutShort(const Evaluator &, unsigned Loop) override;

  void checkBounds(const Touch &Now, int64_t Address, Taint Marks);
  void copy(Touch Now, int64_t Start, int64_t Count, int64_t Step);
  Cell *cellAt(int64_t Address, unsigned Site);
  unsigned subGroupOf(const Touch &Each) const { return Each.Item / Setting.Run.SubGroup; }
  bool metInSubGroup(const Touch &Before, const Touch &Now) const;
  void leaveOut(Shortfall::Kind Why, const SourceRange &At);
  void touch(Cell &Known, Touch Now, int64_t Offset);
  void meet(const Touch &Before, const Touch &Now, int64_t Offset);
  bool mayAccuse(const Touch &Before, const Touch &Now) const;
  Witness witness(const Touch &Before, const Touch &Now) const;
  void orderEverything();
  AccessKind kindOf(const Touch &Each) const { return Model.Sites.Accesses[Each.Site].Kind; }

  const KernelModel &Model;
  const Scenario &Setting;
  const Measurements &Facts;
  llvm::ArrayRef<Buffer> Buffers;
  /// Places in the facts that need not be looked for in `Unchecked` again.
  llvm::DenseSet<std::pair<const SourceRange *, unsigned>> LeftOut;
  /// By object: the first one that is the same memory.
  std::vector<unsigned> Same;
  /// By object: where it starts in that first one.
  std::vector<int64_t> Shifts;
  /// By first object: whether it is written, and the size of its cells.
  std::vector<bool> Written;
  std::vector<unsigned> CellBytes;
  llvm::DenseMap<int64_t, unsigned, AddressKeys> CellAt;
  /// Growing a vector of these would take longer than filling it.
  std::deque<Cell> Cells;
  /// Of global and of local memory, so that neither crowds out the other.
  std::array<size_t, 2> CellCounts = {};
  /// By sub-group; empty if nothing orders one by itself.
  std::vector<unsigned> Meetings;
  std::vector<Index> Groups;
  unsigned Barriers = 0;
  unsigned LastBarrier = 0;
  unsigned LocalFences = 0;
  unsigned GlobalFences = 0;
  /// The kernel has waited on an atomic, so it orders its accesses by itself.
  bool TakesTurns = false;
};

} // namespace kernlint
