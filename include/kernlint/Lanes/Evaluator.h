// The lane evaluator runs one work-group at a time, all its items together under a mask, and tells
// an observer what they do. Ids are concrete, so no index expression is too odd for it. Buffer
// contents are not, so values carry a taint that says how far they can be trusted.
#pragma once

#include "kernlint/Lanes/KernelModel.h"
#include "kernlint/Lanes/Machine.h"
#include "kernlint/Lanes/Trips.h"

namespace kernlint {

class Evaluator;

class Observer {
public:
  virtual ~Observer() = default;

  virtual void onBlock(const Evaluator &) {}
  /// `Second` is the stored value or an async copy's length, and `Third` that copy's stride.
  virtual void onAccess(const Evaluator &, unsigned /*Site*/, const Register & /*Address*/,
                        const Register & /*Second*/, const Register & /*Third*/) {}
  virtual void onWatch(const Evaluator &, unsigned /*Watch*/, const Register & /*First*/,
                       const Register & /*Second*/) {}
  virtual void onBarrier(const Evaluator &, unsigned /*Site*/) {}
  /// `Ways` has the work-items that take each edge; it is empty if all take one.
  virtual void onBranch(const Evaluator &, Taint, llvm::ArrayRef<Mask> /*Ways*/) {}
  /// From here the loop is sampled. Each active item leaves by `Test` on its trip in `Exits`.
  virtual void onSampling(const Evaluator &, unsigned /*Loop*/, unsigned /*Test*/,
                          llvm::ArrayRef<int64_t> /*Exits*/) {}
  /// Something happened unseen: trips were skipped, or a function was not followed.
  virtual void onGap(const Evaluator &, std::optional<unsigned> /*Loop*/) {}
  /// The loop was left before its end, for lack of budget.
  virtual void onCutShort(const Evaluator &, unsigned /*Loop*/) {}
  /// Data decides how long the loop is, so its length is made up.
  virtual void onAssumedEnd(const Evaluator &, unsigned /*Loop*/) {}
  /// A work-item starts a trip in the state in which it started the one before.
  virtual void onStall(const Evaluator &, unsigned /*Loop*/, Taint) {}
};

/// The defaults look at a few trips of each loop.
struct Effort {
  /// For one group, in the units of `Machine::Spent`, each of which is a few nanoseconds.
  int64_t Work = 40'000;
  /// The most trips to sample from a loop whose trips take the same path, and from any other.
  int64_t RegularTrips = 2;
  int64_t IrregularTrips = 6;
  /// Likewise, but at least, for a loop whose length is a constant.
  int64_t FixedTrips = 0;
  Machine::Mode Style;
  /// If set, a branch that rests on a guess also sends its work-items to these blocks.
  const llvm::BitVector *Explore = nullptr;
  /// If set, this runs in place of the model's own.
  const Bytecode *Code = nullptr;
};

class Evaluator {
public:
  struct Frame {
    unsigned Loop = 0;
    int64_t Trip = 0;
    /// How many trips this one stands for.
    double Stands = 1;
    /// Every way out is taken on this trip.
    bool Leaving = false;
    /// It has a closed form, but is too short to be worth sampling.
    bool RunsInFull = false;
    /// What each loop inside may spend.
    int64_t InnerAllowance = 0;
    Taint ExitMarks = 0;
    llvm::SmallVector<std::pair<unsigned, ExitWatch>, 1> Watches;
  };

  /// The model and the scenario must outlive it.
  Evaluator(const KernelModel &Model, const Scenario &Setting, const Effort &Limits = {});

  void run(const Index &Position, Observer &Watcher);

  const Index &group() const { return Group; }
  unsigned block() const { return Current; }
  const Mask &active() const { return Active; }
  /// The work-items that the evaluator still follows, whether or not they have returned.
  const Mask &live() const { return Live; }
  /// How many executions the current one stands for.
  double weight() const { return Weight; }
  /// The taint of the conditions that lead here.
  Taint control() const { return Control; }
  llvm::ArrayRef<Frame> loops() const { return Frames; }
  int64_t spent() const { return State.Spent; }

private:
  void runBlocks(unsigned Begin, unsigned End);
  void runBlock(unsigned Number);
  void branch(const BlockCode &Block);
  void chooseWays(const BlockCode &Block);
  Taint steerExit(const BlockCode &Block, Taint Marks);
  void follow(const Edge &Taken, const Mask &Items);

  void runLoop(unsigned Number);
  void runTrip(const LoopCode &Loop);
  void detectStall(const LoopCode &Loop);
  bool losesStateBySkipping(const LoopCode &Loop);
  std::vector<int64_t> exitTrips(const LoopCode &Loop, unsigned &Test) const;
  bool runRestBySampling(const LoopCode &Loop, int64_t Allowance, int64_t TripCost, uint64_t Since);

  const Bytecode &Code;
  const Scenario &Setting;
  const Effort Limits;
  Machine State;
  Observer *Watching = nullptr;

  Index Group = {};
  int64_t Deadline = 0;
  unsigned Current = 0;
  Mask Active;
  Mask Live;
  double Weight = 1;
  Taint Control = 0;
  std::vector<Frame> Frames;
  std::vector<Mask> Ways;

  /// By block: who waits to run it; the taint of its condition; and that with all that leads to it.
  std::vector<Mask> Waiting;
  llvm::BitVector HasWaiting;
  std::vector<Taint> Decided;
  std::vector<Taint> Controls;
};

} // namespace kernlint
