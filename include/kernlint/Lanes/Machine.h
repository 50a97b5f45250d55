// The evaluator's registers and the operations on them. Each operation computes every lane, active
// or not: in SSA form no lane reads a value that it did not compute.
#pragma once

#include "kernlint/Lanes/Replay.h"

namespace kernlint {

class Machine {
public:
  struct Mode {
    /// Data is a function of its address, comparisons of data are real, and what is stored is
    /// computed.
    bool Faithful = false;
    /// A comparison of data splits warps. Otherwise whole warps go each way, which leaves the
    /// access patterns below it as they are.
    bool SplitWarps = false;
  };

  Machine(const Bytecode &Code, const Inventory &Sites, const Scenario &Setting, unsigned Lanes,
          Mode Style);

  void startGroup(const Index &Position);
  /// `Control` is the taint of the conditions that leave work-items out, if any are.
  void execute(const Op &Operation, const Mask &Active, std::optional<Taint> Control);

  Register &operator[](Reg Number) { return Registers[Number]; }

  LaneStore Store;
  Memory Contents;
  Replay Known;
  /// Work done so far, in units of about one uniform operation.
  int64_t Spent = 0;
  /// The cost of one operation on every lane.
  const int64_t WideCost;

private:
  bool replay(const Op &Operation, const Mask &Active, std::optional<Taint> Control);
  void apply(const Op &Operation, const Mask &Active, std::optional<Taint> Control);
  void compute(const Op &Operation);
  void tossCoins(Register &Result, Taint Marks);
  void opaque(const Op &Operation);
  void query(const Op &Operation);
  void queryDimension(Register &Result, Query Asked, uint64_t Dimension);
  void imageSide(const Op &Operation);
  void collective(const Op &Operation, const Mask &Active);

  const Bytecode &Code;
  const Scenario &Setting;
  const unsigned Lanes;
  const Mode Style;
  std::vector<Register> Registers;
  Index Group = {};
  Extent Shape{.Dimensions = 0};
  std::array<std::vector<int64_t>, 3> LocalIds;
  uint64_t Tosses = 0;
};

} // namespace kernlint
