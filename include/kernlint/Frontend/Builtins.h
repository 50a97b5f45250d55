// What a called function means to OpenCL.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace llvm {
class CallBase;
class Function;
} // namespace llvm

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

struct Builtin {
  enum class Kind : uint8_t {
    Pure,    ///< Its result follows from its arguments: arithmetic, conversions, relations.
    Helper,  ///< The author's function, with a body.
    Unknown, ///< The author's function with no body, or assembly.
    Inert,   ///< Does nothing that the analysis follows: printf, prefetch, mem_fence.
    WorkItem,
    Barrier,
    SubGroupBarrier,
    VectorLoad,
    VectorStore,
    Atomic,
    AsyncCopy,
    WaitEvents,
    ImageRead,
    ImageWrite,
    ImageQuery,
    GroupCollective,
    SubGroupCollective,
    Channel, ///< An FPGA channel or an OpenCL pipe.
  };

  Kind Is = Kind::Unknown;
  /// As written in the source, such as "vload4".
  llvm::StringRef Name;
  /// Whether its first number parameter is a signed integer.
  bool Signed = false;
  Query Asks = Query::GlobalId;

  /// A whole group or sub-group must reach it.
  bool convergent() const;
  bool touchesMemory() const;
};

Builtin classify(const llvm::Function &Callee);
Builtin classify(const llvm::CallBase &Call);

/// Marks the load of one component from a vector that a single request could fetch whole.
inline constexpr const char *ComponentMetadata = "kernlint.component";

/// The address spaces of the spir64 target.
enum AddressSpace : uint8_t { PrivateSpace, GlobalSpace, ConstantSpace, LocalSpace, GenericSpace };

} // namespace kernlint
