#include "kernlint/Frontend/Builtins.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

namespace kernlint {
namespace {

using Kind = Builtin::Kind;
using llvm::StringRef;

std::optional<Query> queryNamed(StringRef Name) {
  return llvm::StringSwitch<std::optional<Query>>(Name)
      .Case("get_global_id", Query::GlobalId)
      .Case("get_local_id", Query::LocalId)
      .Case("get_group_id", Query::GroupId)
      .Case("get_global_size", Query::GlobalSize)
      .Case("get_local_size", Query::LocalSize)
      .Case("get_enqueued_local_size", Query::EnqueuedLocalSize)
      .Case("get_num_groups", Query::GroupCount)
      .Case("get_global_offset", Query::GlobalOffset)
      .Case("get_work_dim", Query::WorkDim)
      .Case("get_global_linear_id", Query::GlobalLinearId)
      .Case("get_local_linear_id", Query::LocalLinearId)
      .Case("get_sub_group_id", Query::SubGroupId)
      .Case("get_sub_group_local_id", Query::SubGroupLocalId)
      .Case("get_sub_group_size", Query::SubGroupSize)
      .Case("get_max_sub_group_size", Query::MaxSubGroupSize)
      .Cases("get_num_sub_groups", "get_enqueued_num_sub_groups", Query::SubGroupCount)
      .Default(std::nullopt);
}

Kind kindNamed(StringRef Name) {
  return llvm::StringSwitch<Kind>(Name)
      .Cases("barrier", "work_group_barrier", Kind::Barrier)
      .Case("sub_group_barrier", Kind::SubGroupBarrier)
      .Cases("mem_fence", "read_mem_fence", "write_mem_fence", "atomic_work_item_fence",
             Kind::Inert)
      .Cases("prefetch", "get_fence", Kind::Inert)
      .Case("wait_group_events", Kind::WaitEvents)
      .StartsWith("vload", Kind::VectorLoad)
      .StartsWith("vstore", Kind::VectorStore)
      .StartsWith("atomic_", Kind::Atomic)
      .StartsWith("atom_", Kind::Atomic)
      .Cases("async_work_group_copy", "async_work_group_strided_copy", Kind::AsyncCopy)
      .StartsWith("read_image", Kind::ImageRead)
      .StartsWith("write_image", Kind::ImageWrite)
      .StartsWith("get_image_", Kind::ImageQuery)
      .StartsWith("work_group_", Kind::GroupCollective)
      .StartsWith("sub_group_", Kind::SubGroupCollective)
      .StartsWith("intel_sub_group_", Kind::SubGroupCollective)
      .StartsWith("get_sub_group_", Kind::SubGroupCollective)
      .Default(Kind::Pure);
}

/// Clang calls these by plain names of its own.
Kind kindOfUnmangled(StringRef Name) {
  if (Name == "printf")
    return Kind::Inert;
  if (Name.starts_with("__kernlint_channel") || (Name.starts_with("__") && Name.contains("_pipe")))
    return Kind::Channel;
  if (Name == "__translate_sampler_initializer" || Name.starts_with("__to_"))
    return Kind::Pure;
  return Kind::Unknown;
}

bool firstParameterIsSigned(StringRef Parameters) {
  if (Parameters.consume_front("Dv"))
    Parameters = Parameters.split('_').second;
  return !Parameters.empty() && StringRef("casil").contains(Parameters.front());
}

} // namespace

bool Builtin::convergent() const {
  if (Is == Kind::SubGroupCollective) {
    // The non-uniform forms, ballots and shuffles involve only the active items.
    return Name == "sub_group_all" || Name == "sub_group_any" || Name == "sub_group_broadcast" ||
           Name.starts_with("sub_group_reduce_") || Name.starts_with("sub_group_scan_") ||
           Name.starts_with("intel_sub_group_block_");
  }
  return Is == Kind::Barrier || Is == Kind::SubGroupBarrier || Is == Kind::AsyncCopy ||
         Is == Kind::WaitEvents || Is == Kind::GroupCollective;
}

bool Builtin::touchesMemory() const {
  return Is == Kind::VectorLoad || Is == Kind::VectorStore || Is == Kind::Atomic ||
         Is == Kind::AsyncCopy || Is == Kind::ImageRead || Is == Kind::ImageWrite;
}

Builtin classify(const llvm::Function &Callee) {
  StringRef Name = Callee.getName();
  if (!Callee.isDeclaration())
    return {Kind::Helper, Name};
  if (Callee.isIntrinsic())
    return {Kind::Pure, Name.drop_front(strlen("llvm.")).split('.').first};
  size_t Length = 0;
  if (!Name.consume_front("_Z") || Name.consumeInteger(10, Length))
    return {kindOfUnmangled(Callee.getName()), Callee.getName()};

  Builtin Result{Kind::WorkItem, Name.take_front(Length),
                 firstParameterIsSigned(Name.substr(Length))};
  if (const std::optional<Query> Asked = queryNamed(Result.Name))
    Result.Asks = *Asked;
  else
    Result.Is = kindNamed(Result.Name);
  return Result;
}

Builtin classify(const llvm::CallBase &Call) {
  const llvm::Function *Callee = Call.getCalledFunction();
  return Callee ? classify(*Callee) : Builtin{};
}

} // namespace kernlint
