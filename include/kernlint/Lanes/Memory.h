// What the evaluator knows of memory: constant tables exactly, private arrays as far as it can
// follow them, and shared memory only through stand-ins.
#pragma once

#include "kernlint/Kernel/Inventory.h"
#include "kernlint/Lanes/Registers.h"

namespace kernlint {

/// The value that stands in for contents which a whole group shares. It rises with the position,
/// so that `start[g]` to `start[g + 1]` is a plausible range.
int64_t standIn(NumberType Type, uint64_t Position);

class Memory {
public:
  /// With `Faithful`, equal addresses give equal data, at the price of a hash for each lane.
  Memory(const Inventory &Sites, LaneStore &Store, unsigned Lanes, bool Faithful)
      : Sites(Sites), Store(Store), Lanes(Lanes), Faithful(Faithful) {}

  /// `Offset` is added to every lane of `Address`.
  struct Place {
    const Register &Address;
    int64_t Offset;
    NumberType Type;
    const Mask &Active;
  };

  /// The members of struct arguments, by address.
  std::map<int64_t, std::pair<Register, NumberType>> Members;

  void loadShared(Register &Result, const Place &From);
  void loadPrivate(Register &Result, const Place &From);
  /// `Control` is the taint of the conditions that leave work-items out, if any are.
  void storePrivate(const Register &Value, const Place &To, std::optional<Taint> Control);
  void fillPrivate(int64_t Address, int64_t Source, bool Partly);
  void forgetPrivate(size_t Number);

  /// Rises with every private store.
  uint64_t clock() const { return Clock; }
  void markStaleSince(uint64_t Time);
  void startGroup();

private:
  struct Cell {
    Register Value;
    NumberType Type;
  };
  struct PrivateObject {
    std::map<int64_t, Cell> Cells;
    /// Where the rest of its bytes come from: a table, a struct argument, or 0 for zeros.
    std::optional<int64_t> Backing;
    Taint Marks = 0;
    uint64_t Changed = 0;
  };

  const std::string *tableAt(size_t Object);
  bool readTable(Register &Result, const Place &From, size_t Object);
  bool readPrivate(Register &Result, PrivateObject &Object, int64_t Offset, const Place &From);
  void dropCells(PrivateObject &Object, int64_t Begin, int64_t End);

  const Inventory &Sites;
  LaneStore &Store;
  unsigned Lanes;
  bool Faithful;
  std::map<size_t, std::string> Tables;
  std::map<size_t, PrivateObject> Private;
  /// Lane storage of dropped cells.
  std::vector<int64_t *> Spare;
  Register Scratch;
  uint64_t Clock = 0;
};

/// Whether the active lanes within each run of `Width` hold one value.
bool agreeWithin(const Register &Value, const Mask &Active, unsigned Width);

} // namespace kernlint
