// What each of OpenCL's built-in functions means. Everything else asks here, and names none.
#pragma once

#include "kernlint/Core/Measurements.h"

#include "llvm/ADT/StringRef.h"

namespace kernlint {

enum class Query : uint8_t {
  GlobalId,
  LocalId,
  GroupId,
  GlobalSize,
  LocalSize,
  EnqueuedLocalSize,
  GroupCount,
  GlobalOffset,
  WorkDim,
  GlobalLinearId,
  LocalLinearId,
  SubGroupId,
  SubGroupLocalId,
  SubGroupSize,
  MaxSubGroupSize,
  SubGroupCount,
};

/// How a collective's result comes from the values of the work-items that take part.
enum class Exchange : uint8_t {
  Other,
  Reduce,
  InclusiveScan,
  ExclusiveScan,
  Broadcast,
  Shuffle,
  ShuffleXor
};

/// Arithmetic operations, and special ones, for one number on a typical GPU.
struct Expansion {
  double Plain = 1;
  double Special = 0;
};

struct Builtin {
  enum class Kind : uint8_t {
    Pure,    ///< Its result follows from its arguments: arithmetic, conversions, relations.
    Helper,  ///< The author's function, with a body.
    Unknown, ///< The author's function with no body, or assembly.
    Inert,   ///< Does nothing that the analysis follows: printf, prefetch, mem_fence.
    WorkItem,
    Barrier,
    VectorLoad,
    VectorStore,
    BlockLoad, ///< Of a sub-group, whose work-items take turns at the elements; or from an image.
    BlockStore,
    Atomic,
    AsyncCopy,
    WaitEvents,
    ImageRead,
    ImageWrite,
    ImageQuery,
    Collective,
    Channel, ///< An FPGA channel or an OpenCL pipe.
  };
  enum Trait : uint32_t {
    Convergent = 1 << 0,   ///< All of `Among` must reach it.
    OneResult = 1 << 1,    ///< They all get the same.
    Votes = 1 << 2,        ///< Its operand is a truth value.
    Strided = 1 << 3,      ///< Its fourth argument is the step in global memory.
    Aligned = 1 << 4,      ///< As a whole vector, in which three components take the room of four.
    Halves = 1 << 5,       ///< Memory holds halves, whatever the result's type.
    Overwrites = 1 << 6,   ///< An atomic that does not build on the old value.
    Converts = 1 << 7,     ///< `Suffix` has the type, the saturation and the rounding.
    ShortProduct = 1 << 8, ///< Of its first two arguments, in 24 bits, plus any third.
    Floors = 1 << 9,       ///< It keeps its first argument above a bound.
    Caps = 1 << 10,        ///< It keeps its first argument below its last.
    Selects = 1 << 11,     ///< It may discard an argument.
    VendorsOwn = 1 << 12,  ///< `Feature` is the macro that announces it.
    WideOnly = 1 << 13,    ///< `Feature` is needed only for 64 bits.
    Prints = 1 << 14,
    OnlyLoads = 1 << 15,  ///< An atomic that changes nothing.
    OnlyStores = 1 << 16, ///< An atomic that does not look at the old value.
    /// It stores a second result through its last argument: as the first, or of `Detail` bytes.
    StoresLast = 1 << 17,
    OnlyFloats = 1 << 18, ///< The language has no form of it for doubles.
    Magnitude = 1 << 19,  ///< It drops its argument's sign.
    TopBits = 1 << 20,    ///< Its last argument is a condition, which goes by the top bit.
    MakesSampler = 1 << 21,
    Swaps = 1 << 22, ///< An atomic that stores only if it finds what its second argument expects.
  };

  Kind Is = Kind::Unknown;
  uint32_t Traits = 0;
  /// The work-items that take part in one call.
  Scope Among = Scope::Item;
  Query Asks = Query::GlobalId;
  Exchange Shares = Exchange::Other;
  /// What the lane evaluator computes, by the name that it has there.
  llvm::StringRef Operation;
  /// A comparison's outcomes, as in LLVM's predicates; or the first side that an image query gives.
  uint8_t Detail = 0;
  Expansion Cost;
  /// The optional feature that it needs.
  llvm::StringRef Feature;

  /// As written, such as "vload4"; and what follows the name of its family, here "4".
  llvm::StringRef Name;
  llvm::StringRef Suffix;
  /// Whether a call's first number parameter is a signed integer.
  bool Signed = false;

  bool has(uint32_t AnyOf) const { return Traits & AnyOf; }
  bool asks(Query Asked) const { return Is == Kind::WorkItem && Asks == Asked; }
  bool touchesMemory() const;
};

/// `Unknown` for any other name. The result lives as long as the process.
const Builtin &builtinNamed(llvm::StringRef Name);

} // namespace kernlint
