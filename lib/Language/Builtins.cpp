#include "kernlint/Language/Builtins.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace kernlint {
namespace {

using llvm::StringRef;
using enum Builtin::Kind;
using enum Builtin::Trait;
using enum Exchange;

struct Row {
  /// With spaces between. One that ends in '*' is a family, and the longest that fits holds.
  StringRef Names;
  Builtin Means;
};

constexpr const char *SubGroups = "sub-groups";

Builtin query(Query Asks, StringRef Feature = "") {
  return {.Is = WorkItem, .Asks = Asks, .Feature = Feature};
}
Builtin math(double Plain, double Special) { return {.Is = Pure, .Cost = {Plain, Special}}; }
Builtin computes(StringRef Operation, uint32_t Traits = 0) {
  return {.Is = Pure, .Traits = Traits, .Operation = Operation};
}
Builtin compares(uint8_t Outcomes) {
  return {.Is = Pure, .Operation = "#compare", .Detail = Outcomes};
}
Builtin twoResults(Expansion Cost, uint8_t Bytes = 0) {
  return {.Is = Pure, .Traits = StoresLast, .Detail = Bytes, .Cost = Cost};
}
Builtin side(uint8_t First) { return {.Is = ImageQuery, .Operation = "#size", .Detail = First}; }
Builtin vendors(StringRef Macro, Builtin::Kind Is = Pure) {
  return {.Is = Is, .Traits = VendorsOwn, .Feature = Macro};
}
Builtin block(Builtin::Kind Is) {
  return {.Is = Is,
          .Traits = VendorsOwn | Convergent,
          .Among = Scope::Warp,
          .Feature = "cl_intel_subgroups"};
}

std::vector<Row> functions() {
  enum : uint8_t { Equal = 1, Greater = 2, Less = 4, Unordered = 8 };
  return {
      {"get_global_id", query(Query::GlobalId)},
      {"get_local_id", query(Query::LocalId)},
      {"get_group_id", query(Query::GroupId)},
      {"get_global_size", query(Query::GlobalSize)},
      {"get_local_size", query(Query::LocalSize)},
      {"get_enqueued_local_size", query(Query::EnqueuedLocalSize)},
      {"get_num_groups", query(Query::GroupCount)},
      {"get_global_offset", query(Query::GlobalOffset)},
      {"get_work_dim", query(Query::WorkDim)},
      {"get_global_linear_id", query(Query::GlobalLinearId)},
      {"get_local_linear_id", query(Query::LocalLinearId)},
      {"get_sub_group_id", query(Query::SubGroupId, SubGroups)},
      {"get_sub_group_local_id", query(Query::SubGroupLocalId, SubGroups)},
      {"get_sub_group_size", query(Query::SubGroupSize, SubGroups)},
      {"get_max_sub_group_size", query(Query::MaxSubGroupSize, SubGroups)},
      {"get_num_sub_groups get_enqueued_num_sub_groups", query(Query::SubGroupCount, SubGroups)},

      {"barrier work_group_barrier intel_work_group_barrier_wait",
       {Barrier, Convergent, Scope::Group}},
      {"sub_group_barrier",
       {.Is = Barrier, .Traits = Convergent, .Among = Scope::Warp, .Feature = SubGroups}},
      {"mem_fence read_mem_fence write_mem_fence atomic_work_item_fence", {Inert}},
      {"prefetch get_fence intel_work_group_barrier_arrive", {Inert}},
      {"async_work_group_copy_fence", {Inert, Convergent, Scope::Group}},
      {"ndrange_* enqueue_marker get_default_queue create_user_event retain_event release_event "
       "is_valid_event set_user_event_status capture_event_profiling_info",
       {Inert}},
      {"printf", {Inert, Prints}},

      {"vload*", {VectorLoad}},
      {"vload_half*", {VectorLoad, Halves}},
      {"vloada_half*", {VectorLoad, Halves | Aligned}},
      {"vstore*", {VectorStore}},
      {"vstore_half*", {VectorStore, Halves}},
      {"vstorea_half*", {VectorStore, Halves | Aligned}},
      {"intel_sub_group_block_read* intel_sub_group_media_block_read*", block(BlockLoad)},
      {"intel_sub_group_block_write* intel_sub_group_media_block_write*", block(BlockStore)},
      {"async_work_group_copy", {AsyncCopy, Convergent, Scope::Group}},
      {"async_work_group_strided_copy", {AsyncCopy, Convergent | Strided, Scope::Group}},
      {"wait_group_events", {WaitEvents, Convergent, Scope::Group}},
      {"atomic_*", {Atomic}},
      {"atomic_xchg atomic_exchange* atomic_flag_test_and_set*", {Atomic, Overwrites}},
      {"atomic_cmpxchg atomic_compare_exchange_*", {Atomic, Overwrites | Swaps}},
      {"atomic_load*", {Atomic, OnlyLoads}},
      {"atomic_store* atomic_init atomic_flag_clear*", {Atomic, OnlyStores}},
      {"atom_*", {.Is = Atomic, .Traits = WideOnly, .Feature = "64-bit atomics"}},
      {"atom_xchg", {.Is = Atomic, .Traits = WideOnly | Overwrites, .Feature = "64-bit atomics"}},
      {"atom_cmpxchg",
       {.Is = Atomic, .Traits = WideOnly | Overwrites | Swaps, .Feature = "64-bit atomics"}},
      {"read_image*", {ImageRead}},
      {"write_image*", {ImageWrite}},
      {"get_image_*", {ImageQuery}},
      {"get_image_width get_image_dim", side(0)},
      {"get_image_height", side(1)},
      {"get_image_depth", side(2)},
      {"read_channel_* write_channel_*", {Channel}},
      // Clang calls the built-ins that it knows itself by plain names of its own.
      {"__kernlint_channel* __read_pipe* __write_pipe* __reserve_* __commit_* __get_pipe_* "
       "__work_group_reserve_* __work_group_commit_* __sub_group_reserve_* __sub_group_commit_*",
       {Channel}},
      {"__to_global __to_local __to_private expect", computes("#same")},
      {"__translate_sampler_initializer", {Pure, MakesSampler}},

      {"convert_*", {Pure, Converts}},
      {"mul24 mad24", {Pure, ShortProduct}},
      {"min", {Pure, Caps}},
      {"max", {Pure, Floors}},
      {"clamp", {.Is = Pure, .Traits = Floors | Caps, .Cost = {2}}},
      {"select", computes("#choose", Selects | TopBits)},
      {"bitselect", {Pure, Selects}},
      {"any", computes("#any", TopBits)},
      {"all", computes("#all", TopBits)},
      {"shuffle shuffle2", computes("#shuffle")},
      {"isequal", compares(Equal)},
      {"isnotequal", compares(Greater | Less | Unordered)},
      {"isgreater", compares(Greater)},
      {"isgreaterequal", compares(Greater | Equal)},
      {"isless", compares(Less)},
      {"islessequal", compares(Less | Equal)},
      {"islessgreater", compares(Less | Greater)},
      {"isordered", compares(Less | Equal | Greater)},
      {"isunordered isnan", compares(Unordered)},
      {"isfinite", computes("#finite")},
      {"isinf", computes("#infinite")},
      {"abs", {Pure, Magnitude}},
      {"native_* half_* fast_length fast_distance fast_normalize",
       {.Is = Pure, .Traits = OnlyFloats, .Cost = {1, 1}}},
      {"mix cross", math(2, 0)},
      {"sqrt rsqrt length distance normalize hypot", math(4, 1)},
      {"exp exp2 exp10 expm1 fmod remainder", math(8, 1)},
      {"log log2 log10 log1p cbrt erf erfc", math(24, 1)},
      {"sin cos sinpi cospi tan tanpi", math(28, 1)},
      {"sincos", twoResults({28, 1})},
      {"fract modf", twoResults({})},
      {"frexp", twoResults({}, 4)},
      {"remquo", twoResults({8, 1}, 4)},
      {"lgamma_r", twoResults({85, 2}, 4)},
      {"asin acos atan sinh cosh tanh", math(18, 2)},
      {"atan2 asinh acosh atanh", math(32, 2)},
      {"pow powr pown rootn lgamma tgamma", math(85, 2)},

      {"amd_*", vendors("cl_amd_media_ops")},
      {"amdgcn_*", vendors("__AMDGCN__")},
      {"arm_dot*", vendors("cl_arm_integer_dot_product_int8")},
      {"arm_get_core_id", vendors("cl_arm_core_id", Inert)},
      {"qcom_*", vendors("cl_qcom_dot_product8")},
      {"qcom_read_image*", vendors("cl_qcom_vector_image_ops", ImageRead)},
      {"qcom_write_image*", vendors("cl_qcom_vector_image_ops", ImageWrite)},
  };
}

/// The name of a collective is one of these, which says who takes part, and one of `exchanges`.
std::vector<Row> circles() {
  const auto Circle = [](Scope Among, StringRef Feature, uint32_t Traits = 0) {
    return Builtin{.Is = Collective, .Traits = Traits, .Among = Among, .Feature = Feature};
  };
  return {{"work_group_", Circle(Scope::Group, "collectives", Convergent)},
          {"sub_group_", Circle(Scope::Warp, SubGroups)},
          {"sub_group_non_uniform_", Circle(Scope::Warp, SubGroups)},
          {"get_sub_group_", Circle(Scope::Warp, SubGroups)},
          {"intel_sub_group_", Circle(Scope::Warp, "cl_intel_subgroups", VendorsOwn)},
          {"qcom_sub_group_", Circle(Scope::Warp, "cl_qcom_subgroup_shuffle", VendorsOwn)},
          {"sub_group_qcom_", Circle(Scope::Warp, "cl_qcom_subgroup_shuffle", VendorsOwn)}};
}

std::vector<Row> exchanges() {
  const auto Does = [](Exchange Shares, uint32_t Traits = 0, StringRef Operation = "") {
    return Builtin{.Traits = Traits, .Shares = Shares, .Operation = Operation};
  };
  return {{"*", Does(Other)},
          {"all", Does(Reduce, Convergent | OneResult | Votes, "#and")},
          {"any", Does(Reduce, Convergent | OneResult | Votes, "#or")},
          {"reduce_*", Does(Reduce, Convergent | OneResult)},
          {"scan_inclusive_*", Does(InclusiveScan, Convergent)},
          {"scan_exclusive_*", Does(ExclusiveScan, Convergent)},
          {"broadcast", Does(Broadcast, Convergent | OneResult)},
          {"broadcast_first ballot all_equal", Does(Other, OneResult)},
          {"shuffle", Does(Shuffle)},
          {"shuffle_xor", Does(ShuffleXor)}};
}

llvm::StringMap<Builtin> buildTable() {
  llvm::StringMap<Builtin> Table;
  const auto Add = [&](StringRef Prefix, const Row &Each) {
    for (const StringRef Name : llvm::split(Each.Names, ' '))
      Table[(Prefix + Name).str()] = Each.Means;
  };
  for (const Row &Each : functions())
    Add("", Each);
  for (const auto &[Prefix, Circle] : circles()) {
    for (Row Each : exchanges()) {
      Builtin &Means = Each.Means;
      Means.Traits =
          Circle.Traits | (Means.Traits & ~(Prefix.contains("non_uniform") ? Convergent : 0));
      // Qualcomm's shuffles take an offset and a width, and not a lane.
      Means.Shares = Prefix.contains("qcom") ? Other : Means.Shares;
      std::tie(Means.Is, Means.Among, Means.Feature) =
          std::tie(Circle.Is, Circle.Among, Circle.Feature);
      Add(Prefix, Each);
    }
  }
  return Table;
}

} // namespace

bool Builtin::touchesMemory() const {
  return llvm::is_contained(
      {VectorLoad, VectorStore, BlockLoad, BlockStore, Atomic, AsyncCopy, ImageRead, ImageWrite},
      Is);
}

const Builtin &builtinNamed(StringRef Name) {
  static const llvm::StringMap<Builtin> Table = buildTable();
  static llvm::StringMap<Builtin> Asked;
  const auto [Entry, New] = Asked.try_emplace(Name);
  Builtin &Found = Entry->second;
  if (!New)
    return Found;
  auto Match = Table.find(Name);
  size_t Stem = Name.size();
  while (Match == Table.end() && Stem > 0)
    if (Match = Table.find((Name.take_front(Stem) + "*").str()); Match == Table.end())
      --Stem;
  if (Match != Table.end())
    Found = Match->second;
  Found.Name = Entry->first();
  Found.Suffix = Found.Name.drop_front(Match == Table.end() ? Name.size() : Stem);
  // native_sin computes a sine, and sub_group_reduce_min a minimum.
  if (Found.Operation.empty())
    Found.Operation = Found.Suffix.empty() || Found.has(VendorsOwn) ? Found.Name : Found.Suffix;
  return Found;
}

} // namespace kernlint
