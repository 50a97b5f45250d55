// What one launch of a kernel does, site by site.
#pragma once

#include "kernlint/Core/Declarations.h"
#include "kernlint/Core/Launch.h"
#include "kernlint/Core/Workload.h"

namespace kernlint {

/// What a fact rests on, from firmest to weakest.
enum class Basis : uint8_t {
  Exact,
  Estimated,     ///< Groups or loop trips were sampled.
  Assumed,       ///< It depends on a guessed launch or a stand-in value.
  DataDependent, ///< It depends on buffer contents that differ between work-items.
};

const char *toString(Basis Value);

/// The guesses behind a fact.
struct Assumptions {
  bool GlobalSize = false;
  bool LocalSize = false;
  /// A value that is read from memory, or a path that stand-ins did not take.
  bool Contents = false;
  std::vector<ArgumentValue> Values;
  bool SubGroup = false;
  bool Offset = false;

  bool any() const {
    return GlobalSize || LocalSize || Contents || SubGroup || Offset || !Values.empty();
  }
  void add(const Assumptions &Other);
};

/// How one work-item moves its bytes.
struct AccessShape {
  enum class Form : uint8_t {
    Pointer,        ///< A scalar or vector, through a pointer to its type.
    VectorFunction, ///< vloadN or vstoreN: aligned only as one element.
    Aggregate,      ///< A struct, or an async copy.
  };
  Form How = Form::Pointer;
  unsigned ElementBytes = 4;
  unsigned Components = 1;

  unsigned bytes() const { return ElementBytes * Components; }
};

/// How far an address moves when an id or a counter goes up by one.
struct Stride {
  /// Bytes, in the author's names: "4 * width".
  std::string Text;
  /// The same under the arguments that the analysis used, if they decide it.
  std::optional<int64_t> Bytes;
  bool IsConstant = false;
};

/// One warp's request. Addresses are byte offsets into the buffer.
struct WarpSample {
  std::vector<int64_t> Addresses;
  uint64_t ActiveLanes = 0;

  /// The commonest distance between neighbouring active lanes, or 0.
  int64_t usualStep() const;
  /// Whether at least three in four of those distances are the usual one.
  bool stepsEvenly() const;
};

/// Its costs are in `Workload::Accesses`, at the same index.
struct Access {
  Site Where;
  AccessShape Shape;
  /// Along each dimension of the index space; empty where no single stride holds.
  std::array<std::optional<Stride>, 3> Strides;
  /// From one trip of the innermost loop to the next.
  std::optional<Stride> LoopStride;
  /// The struct field or vector component that is picked from each element, if any.
  std::string Field;
  /// The traffic if the target issued the access whole. Where only a guess reaches the access,
  /// it is that of one execution, and the workload has none.
  Traffic Whole;
  /// The most wasteful request seen.
  WarpSample Worst;
  bool Gather = false; ///< The address depends on data.
  /// The distance between lanes depends on a stand-in.
  bool AddressGuessed = false;
  /// Every work-item provably has the same address.
  bool UniformAddress = false;
  /// It is one side of an async copy, which the whole group makes.
  bool ByGroup = false;
  /// It is made by an atomic function, though it may only load or store.
  bool Atomic = false;
  /// For a gather: the bytes within which it stays, whatever the data.
  std::optional<int64_t> Window;
  Basis RestsOn = Basis::Exact;
  Assumptions Assumed;
  /// The address depends on contents that were given, and that differ between work-items.
  bool ByContents = false;
};

/// How much of what one work-item loads at an access the others load as well.
struct Reuse {
  /// By dimension: the next work-item loads the very same, or its like in the next group does.
  std::array<bool, 2> Shared = {};
  /// The distinct loads of 1, 2, 4 and 8 work-items below each other, as a share of all theirs.
  std::array<double, 4> InColumn = {1, 1, 1, 1};
  /// How often a group loads each address.
  double InGroup = 1;
};

/// A global, constant or local array, or an image.
struct Buffer {
  std::string Name;
  SourceRange Declaration;
  Space Memory = Space::Global;
  /// Of a declared array, outermost first; or the element count that the user gave.
  std::vector<int64_t> Extents;
  unsigned ElementBytes = 1;
  std::optional<int64_t> Bytes;
  /// One past the last byte that was seen in use; and whether data decides some of its addresses.
  int64_t Reached = 0;
  bool Scattered = false;
  std::optional<ImageFormat> Image;
  /// The first byte that was seen in use.
  int64_t Lowest = INT64_MAX;
  std::shared_ptr<const Snapshot> Contents;
  /// What it holds decides addresses or paths. That is asked only where some contents are given.
  bool Steers = false;
};

/// Two buffers, by index, in the same memory.
struct Overlap {
  unsigned First = 0;
  unsigned Second = 0;
  /// The bytes from the start of the first to that of the second.
  int64_t Shift = 0;
};

/// What passes between the work-items of a sub-group, by collectives or across its barriers.
struct SubGroupExchanges {
  /// Some of it may decide an address or a path.
  bool Steer = false;
  /// No condition around any of them can differ within a group.
  bool WholeGroup = true;
};

/// The widest set of work-items in which a value is the same, whatever the launch.
enum class Scope : uint8_t { Item, Warp, Group, Launch };

const char *toString(Scope Value);

struct Branch {
  Site Where;
  unsigned Block = 0;
  Scope UniformIn = Scope::Launch;
  /// Warp executions in which the active lanes disagree.
  double Splits = 0;
  /// The loop that this branch can leave.
  std::optional<unsigned> ExitsLoop;
  /// For each way out: the blocks that run only if it is taken.
  std::vector<std::vector<unsigned>> Arms;
  /// The condition changes from trip to trip of a loop with a barrier, as in a reduction tree.
  bool NarrowsByRounds = false;
  bool OnData = false;
  /// The condition depends on a stand-in.
  bool ConditionGuessed = false;
  /// The author did not write it: it stands for the ways into a cycle that has several.
  bool Synthetic = false;
  Basis RestsOn = Basis::Exact;
  Assumptions Assumed;
};

struct LoopFacts {
  Site Where;
  unsigned Header = 0;
  /// The block that runs once before it.
  unsigned Entry = 0;
  std::vector<unsigned> Blocks;
  bool Innermost = true;
  std::optional<unsigned> ConstantTrips;
  /// From a pragma or an attribute; 0 means fully.
  std::optional<unsigned> Unroll;
  /// FPGA pragmas, such as "ivdep".
  std::vector<std::string> Pragmas;
  /// Its trip count depends on a work-item id.
  bool DependsOnId = false;
  /// The sums, products and extremes that it builds up. Empty if a trip needs more of the one
  /// before.
  std::optional<unsigned> Reductions;
};

/// A call that a whole group, or a whole sub-group, must reach.
struct Barrier {
  enum class Role : uint8_t { Barrier, AsyncCopy, Collective };
  Site Where;
  std::string Function;
  unsigned Block = 0;
  Role Is = Role::Barrier;
  Scope Joins = Scope::Group;
  bool FencesLocal = false;
  bool FencesGlobal = false;
  /// No condition around it can differ within its scope.
  bool ProvablyConverged = false;
};

/// The first use of something that not every compiler has.
struct FeatureUse {
  /// The name of an optional feature; or for a vendor's own, the macro that announces it.
  std::string Feature;
  bool VendorsOwn = false;
  Site Where;
};

/// A private array that cannot live in registers.
struct SpilledArray {
  std::string Name;
  SourceRange Declaration;
  int64_t Bytes = 0;
  /// An access whose index is not known at compile time; empty if the array is just too large.
  std::optional<Site> DynamicIndex;
  /// Indices into `Workload::Accesses`.
  std::vector<unsigned> Accesses;
};

/// Float arithmetic that a double constant turns into double arithmetic.
struct Promotion {
  Site Constant;
  /// The operations that it makes double, by block, and what they would be without it.
  std::map<unsigned, Operations> Cost;
  std::map<unsigned, Operations> InFloat;
};

/// An operation that takes many instructions, and has a cheaper form.
struct SlowOperation {
  enum class Kind : uint8_t {
    IntegerDivision, ///< Or a remainder, by a value that the whole launch shares.
    FloatDivision,   ///< By a value that its loop does not change.
    SimplePower,     ///< Its exponent is a small whole number, or half of one.
    Power,
  };
  Kind Is = Kind::IntegerDivision;
  Site Where;
  /// By block: what the cheaper form saves.
  std::map<unsigned, Operations> Saving;
};

/// Where the analysis stopped short.
struct Shortfall {
  enum class Kind : uint8_t {
    Call,      ///< It has no body, or is too large.
    Loop,      ///< It was left for lack of budget.
    DataLoop,  ///< Data decides its length, so only its first trips are counted.
    Address,   ///< The evaluator lost track of it.
    RaceTable, ///< The group touches more memory than the search for races remembers.
    Unreached, ///< No scenario ran this access or barrier.
  };
  Kind Is = Kind::Call;
  SourceRange At;

  std::strong_ordering operator<=>(const Shortfall &) const = default;
};

/// One sentence for each kind.
std::vector<std::string> describe(std::vector<Shortfall> All, const std::string &File);

struct Measurements {
  KernelDeclaration Declared;
  Launch Run;
  /// Every stand-in that was used.
  Assumptions Assumed;
  /// The value of each scalar argument and vector component, given or not; and of given samplers.
  std::map<std::string, Scalar> Arguments;
  std::vector<Shortfall> Limits;
  /// It asks for no work-item or group id.
  bool SingleItem = false;
  bool UsesChannels = false;
  /// Its code depends on the local size: it has barriers, local memory or local ids.
  bool BoundToLocalSize = false;
  bool AllowsNonUniformGroups = false;
  int64_t PrivateBytes = 0;
  /// The mean number of components in its arithmetic.
  double ArithmeticWidth = 1;

  Workload Work;
  std::vector<Buffer> Buffers;
  std::vector<Access> Accesses;
  std::vector<Branch> Branches;
  std::vector<LoopFacts> Loops;
  std::vector<Barrier> Barriers;
  std::vector<FeatureUse> Features;
  std::vector<Overlap> Aliases;
  std::vector<SpilledArray> Spills;
  std::vector<Promotion> Promotions;
  std::vector<SlowOperation> SlowOperations;
  /// Its costs are those of optimised code, and not a draft's.
  bool Optimised = false;
  /// What a vendor's compiler said, if one was asked.
  std::optional<CompiledKernel> FromVendor;

  const Buffer &bufferOf(unsigned AccessIndex) const {
    return Buffers[Work.Accesses[AccessIndex].Buffer];
  }
};

} // namespace kernlint
