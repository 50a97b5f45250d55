// Memory whose bytes are known: the contents that were given, and what the group has stored since.
// Where it does not know, `Memory` has stand-ins.
#pragma once

#include "kernlint/Lanes/Memory.h"
#include "kernlint/Lanes/Scenario.h"

namespace kernlint {

class Replay {
public:
  Replay(const Bytecode &Code, const Inventory &Sites, const Scenario &Setting, LaneStore &Store);

  /// Returns false unless it knows what every active work-item gets.
  bool load(Register &Result, const Memory::Place &From);
  /// `Control` is the taint of the conditions that leave work-items out.
  void store(const Register &Value, const Memory::Place &To, Taint Control);
  /// Leaves the result alone unless it knows the pixels. `Types.Source` is that of the coordinates.
  void readPixel(Register &Result, const PixelRead &Read, std::array<const Register *, 3> At,
                 LaneTypes Types);

  /// `UnknownObject` stands for all.
  void forget(size_t Number);
  void fillWithZeros(size_t Number);
  /// Stores to these were skipped.
  void markStale(llvm::ArrayRef<unsigned> Numbers);
  void startGroup();

private:
  static constexpr int64_t PageBytes = 64;
  /// The masks have a bit for each byte.
  struct Page {
    std::array<char, PageBytes> Bytes;
    uint64_t Written = 0;
    uint64_t Known = 0;
    /// Those that were written after `Skips` skips.
    uint64_t Fresh = 0;
    unsigned Skips = 0;
  };
  struct Object {
    llvm::DenseMap<int64_t, Page, AddressKeys> Pages{0};
    /// What the bytes hold that nobody has written.
    std::string_view Given;
    bool Zeros = false;
    Taint Marks = 0;
    unsigned Skips = 0;
  };

  int64_t pageOf(size_t Number, int64_t Offset, unsigned Item) const;
  std::optional<int64_t> read(int64_t Address, unsigned Item, NumberType Type, Taint &Marks) const;

  const Bytecode &Code;
  const Inventory &Sites;
  const Scenario &Setting;
  LaneStore &Store;
  std::vector<Object> Objects;
};

} // namespace kernlint
