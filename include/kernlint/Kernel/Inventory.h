// The arrays, accesses, barriers and scalar arguments of a kernel.
#pragma once

#include "kernlint/Core/Measurements.h"
#include "kernlint/Frontend/Calls.h"
#include "kernlint/Kernel/ControlFlow.h"

namespace kernlint {

class SourceMap;

/// Something that a pointer can point into.
struct MemoryObject {
  /// An argument, a global or an alloca; null for the one object that stands for all unknown ones.
  const llvm::Value *Root = nullptr;
  Buffer Described;
  /// The contents of a constant table.
  const llvm::Constant *Contents = nullptr;
  bool Written = false;
};

inline constexpr unsigned UnknownObject = 0;

struct AccessSite {
  enum class Via : uint8_t { Instruction, Call, Image, AsyncCopy };
  llvm::Instruction *At = nullptr;
  Via How = Via::Instruction;
  AccessKind Kind = AccessKind::Load;
  Space Memory = Space::Global;
  AccessShape Shape;
  /// The address is `Pointer` + `Index` * `IndexBytes`.
  llvm::Value *Pointer = nullptr;
  llvm::Value *Index = nullptr;
  int64_t IndexBytes = 0;
  llvm::Value *Stored = nullptr;
  /// For an async copy: its length, and its stride if this side has one.
  llvm::Value *Count = nullptr;
  llvm::Value *Step = nullptr;
  unsigned Object = UnknownObject;
  /// The pointer may point into other objects as well.
  bool Ambiguous = false;
  unsigned Block = 0;
  /// In a sub-group's block access, the work-item adds its own number and this many sub-groups.
  std::optional<unsigned> Row;
  /// What its address has to be a multiple of.
  unsigned Alignment = 1;
  bool Atomic = false;
  /// What an atomic or an image write is given to put in memory.
  llvm::Value *Operand = nullptr;

  const llvm::Value *written() const { return Stored ? Stored : Operand; }
};

struct BarrierSite {
  llvm::CallBase *At = nullptr;
  Barrier Described;
  /// The work-items whose accesses it orders.
  Scope Orders = Scope::Item;
  bool FencesImages = false;
};

/// A scalar argument, a component of a vector, or a member of a struct.
struct Input : Parameter::Number {
  const llvm::Argument *Source = nullptr;
};

class Inventory {
public:
  Inventory(const ControlFlow &Flow, const KernelDeclaration &Declared, const SourceMap &Sources);

  /// `UnknownObject` if the value is not the start of an object.
  unsigned objectAt(const llvm::Value *Root) const { return ObjectIndex.lookup(Root); }
  /// The objects that a pointer may point into.
  llvm::SmallVector<unsigned, 1> objectsBehind(const llvm::Value *Pointer) const;
  /// As far as a compiler can tell: a pointer argument without `restrict` may.
  bool mayHaveOtherNames(unsigned Object) const;
  bool mayOverlap(unsigned One, unsigned Other) const;
  /// The first of `Accesses` that the instruction makes.
  std::optional<unsigned> accessBy(const llvm::Instruction &At) const;
  bool hasBarrierIn(const llvm::Loop &Subject) const;
  /// Whether the kernel calls this work-item function.
  bool asks(Query Asked, unsigned Dimension) const;
  bool asks(Query Asked) const { return Queries[static_cast<size_t>(Asked)] != 0; }

  std::vector<MemoryObject> Objects;
  /// In block order, as are the barriers.
  std::vector<AccessSite> Accesses;
  std::vector<AccessSite> PrivateAccesses;
  std::vector<BarrierSite> Barriers;
  std::vector<Input> Inputs;
  /// For each component of an argument, or of a load that fetches members of one.
  llvm::DenseMap<const llvm::Value *, llvm::SmallVector<unsigned, 1>> InputsIn;
  /// Calls that may touch shared memory or wait at a barrier, unseen.
  std::vector<const llvm::CallBase *> BlindCalls;
  bool UsesChannels = false;

private:
  unsigned addObject(const llvm::Value *Root, Buffer Described);
  void addParameters(const KernelDeclaration &Declared);
  void addMembers(const llvm::Argument &Source, const Parameter &Written);
  void addVariable(const llvm::Value &Root, const SourceMap &Sources);
  void addAccess(AccessSite Site);
  void addCall(llvm::CallBase &Call, llvm::SmallPtrSetImpl<const llvm::Function *> &Harmless);
  void addBarrier(llvm::CallBase &Call, const Builtin &Called);

  const ControlFlow &Flow;
  llvm::DenseMap<const llvm::Value *, unsigned> ObjectIndex;
  /// For each query, a bit for each dimension.
  std::array<uint8_t, 16> Queries = {};
};

/// Whether it loads from a struct argument that nothing changes.
bool loadsArgument(const llvm::Value &Subject);

unsigned componentsOf(const llvm::Type *Type);

/// The dimension that a work-item function is asked about, if it is a constant.
std::optional<uint64_t> dimensionOf(const llvm::CallBase &Call);
inline constexpr uint8_t AllDimensions = 7;
/// A bit for each dimension that it may be asked about.
uint8_t dimensionsOf(const llvm::CallBase &Call);
/// Empty unless the source declares the sampler.
std::optional<uint64_t> samplerBitsOf(const llvm::Value &Sampler);

} // namespace kernlint
