// What the lane evaluator runs: only the part of a kernel that leads to an address or a
// condition, with vectors broken into scalar registers.
#pragma once

#include "kernlint/Frontend/Calls.h"
#include "kernlint/Lanes/LaneFunctions.h"
#include "kernlint/Lanes/Taint.h"

#include "llvm/ADT/SmallVector.h"

#include <array>
#include <optional>
#include <vector>

namespace kernlint {

using Reg = uint32_t;
/// Always holds 0.
inline constexpr Reg ZeroReg = 0;

/// A pointer is its object's number above an offset, which is biased so that it can be negative.
inline constexpr unsigned OffsetBits = 46;
constexpr int64_t startOf(size_t Object) {
  return static_cast<int64_t>(Object << OffsetBits | uint64_t{1} << (OffsetBits - 1));
}
constexpr size_t objectOf(int64_t Address) { return static_cast<uint64_t>(Address) >> OffsetBits; }
constexpr int64_t offsetOf(int64_t Address) { return Address - startOf(objectOf(Address)); }

struct Op {
  enum class Code : uint8_t {
    Compute,      ///< Result = Function(operands)
    Opaque,       ///< Result = something that follows from the operands; `Added` taints it.
    Query,        ///< Result = work-item function `Number` in dimension A
    ImageSide,    ///< Result = side A of the image that is object `Number`
    Collective,   ///< Result = collective `Number` of A, with lane B
    Access,       ///< Tells the observer of access `Number` at A, of value or count B, and step C.
    Watch,        ///< Tells the observer of A and B, for watch `Number`.
    Load,         ///< Result = shared memory at A + `Number`
    Barrier,      ///< Tells the observer of barrier `Number`.
    Blind,        ///< Tells the observer that anything may have happened.
    PrivateLoad,  ///< Result = private memory at A + `Number`
    PrivateStore, ///< Private memory at A + `Number` = B
    PrivateFill,  ///< The object at A becomes a copy of the table at B; or zeros, if B is ZeroReg.
    Forget,       ///< Nothing is known any more about object `Number`.
    Store,        ///< Shared memory at A + `Number` = B
    Pixel,        ///< Result = pixel read `Number` at A, B and C, if the image's contents are given
  };

  Code Does = Code::Compute;
  LaneTypes Types;
  Reg Result = ZeroReg;
  std::array<Reg, 3> Operands = {};
  uint32_t Number = 0;
  const LaneFunction *Function = nullptr;
  Taint Added = 0;
  /// The number of the instruction that it comes from.
  uint32_t Origin = 0;
};

struct Collective {
  Exchange Is = Exchange::Reduce;
  bool WholeGroup = false;
  const LaneFunction *Combine = nullptr;
};

/// One channel of what a call reads from an image.
struct PixelRead {
  unsigned Object = 0;
  unsigned Channel = 0;
  /// The sampler's bits, unless it is this parameter.
  unsigned Sampler = 0;
  std::optional<unsigned> SamplerParameter;
};

/// Edges write `Incoming`, and entering the block moves it to `Value`, so phis never see each
/// other's new values.
struct Phi {
  Reg Incoming = ZeroReg;
  Reg Value = ZeroReg;
  NumberType Type;
  /// In a loop's header: it grows by the same step on every trip.
  bool Linear = false;
  /// In a loop's header: a condition inside the loop depends on it.
  bool Steers = false;
};

struct Edge {
  unsigned Target = 0;
  /// For each of the target's phis, what it gets.
  llvm::SmallVector<Reg, 2> Values;
  /// For a switch's case.
  int64_t Case = 0;
  bool LeavesLoop = false;
  /// It leads to nothing but a `return` that the author wrote.
  bool GivesUp = false;
};

/// A loop test of the form `Left - Right <relation> 0`, which holds while the loop goes on.
struct ClosedExit {
  enum class Relation : uint8_t { Less, LessOrEqual, NotEqual };
  Reg Left = ZeroReg;
  Reg Right = ZeroReg;
  Relation Stays = Relation::Less;
  NumberType Type;
};

struct BlockCode {
  std::vector<Op> Ops;
  std::vector<Phi> Phis;
  /// Two-way: true, then false. Switch: the default, then the cases.
  llvm::SmallVector<Edge, 2> Edges;
  Reg Condition = ZeroReg;
  /// The number of its last instruction.
  uint32_t Origin = 0;
  bool IsSwitch = false;
  llvm::SmallVector<unsigned, 2> Controllers;
  llvm::SmallVector<unsigned> Deciders;
  std::optional<unsigned> HeadsLoop;
  std::optional<ClosedExit> Exit;
};

struct LoopCode {
  /// Its blocks, from the header up to but not including `End`.
  unsigned Header = 0;
  unsigned End = 0;
  /// Its trips can differ in which paths they take, so they need more samples.
  bool Irregular = false;
  /// Its conditions follow from its steering phis and from values outside it.
  bool SelfContained = false;
  /// In a replay: the objects that it stores to and that steer; and, if it only repeats a
  /// compare-and-swap until that succeeds, that access.
  llvm::SmallVector<unsigned, 2> Stores;
  std::optional<unsigned> Retries;
};

struct Bytecode {
  struct Preset {
    Reg Target;
    int64_t Value;
    Taint Added;
  };

  Reg RegisterCount = 1;
  std::vector<Preset> Constants;
  /// By input number.
  std::vector<Reg> Inputs;
  std::vector<BlockCode> Blocks;
  std::vector<LoopCode> Loops;
  std::vector<Collective> Collectives;
  /// It is for given contents, so it also stores whatever is loaded again to steer.
  bool Replays = false;
  std::vector<PixelRead> Pixels;
};

} // namespace kernlint
