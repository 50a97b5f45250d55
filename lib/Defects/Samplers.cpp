// Image reads whose result the specification leaves undefined, going by a sampler that the source
// declares.
#include "Finders.h"

#include "kernlint/Kernel/BackwardWalk.h"

namespace kernlint {
namespace {

using namespace llvm;
using Fault = BadSampler::Fault;

/// Whether the coordinates are ids, converted and moved by constants, and never scaled.
bool countsPixels(const Value &Coordinates, const KernelModel &Model) {
  bool HasId = false;
  for (BackwardWalk Walk({&Coordinates}); const Instruction *Next = Walk.next();) {
    const Builtin Called = classify(*Next);
    HasId |= Called.asks(Query::GlobalId);
    if (!isa<CastInst, InsertElementInst, ShuffleVectorInst, ExtractElementInst>(Next) &&
        !is_contained({Instruction::Add, Instruction::FAdd}, Next->getOpcode()) &&
        !Called.has(Builtin::Converts) && !Called.asks(Query::GlobalId) &&
        Model.Algebra.idsIn(Next))
      return false;
    Walk.through(*Next);
  }
  return HasId;
}

std::optional<Fault> judge(const CallBase &Read, const KernelModel &Model) {
  enum : uint8_t { Normalized = 1, Addressing = 14, Repeat = 6, Mirror = 8, Linear = 0x20 };
  if (Read.arg_size() < 3 || !classify(*Read.getArgOperand(1)).has(Builtin::MakesSampler))
    return std::nullopt;
  const auto *Flags =
      dyn_cast<ConstantInt>(cast<CallBase>(Read.getArgOperand(1))->getArgOperand(0));
  if (!Flags)
    return std::nullopt;
  const uint64_t Bits = Flags->getZExtValue();
  const Value &Coordinates = *Read.getArgOperand(2);
  const bool Whole = Coordinates.getType()->isIntOrIntVectorTy();
  if (Bits & Linear && Read.getType()->isIntOrIntVectorTy())
    return Fault::FiltersIntegers;
  if (Bits & Normalized && Whole)
    return Fault::NormalizesIntegers;
  if (Bits & Linear && Whole)
    return Fault::FiltersWholeSteps;
  if (!(Bits & Normalized) && is_contained<uint64_t>({Repeat, Mirror}, Bits & Addressing))
    return Fault::RepeatsPixels;
  if (Bits & Normalized && countsPixels(Coordinates, Model))
    return Fault::NormalizesPixels;
  return std::nullopt;
}

} // namespace

std::vector<BadSampler> findBadSamplers(const Inquiry &In) {
  std::vector<BadSampler> Found;
  for (const auto [Number, Site] : enumerate(In.Model.Sites.Accesses))
    if (Site.How == AccessSite::Via::Image && Site.Kind == AccessKind::Load &&
        !classify(*Site.At).has(Builtin::VendorsOwn))
      if (const auto Why = judge(cast<CallBase>(*Site.At), In.Model);
          Why && In.mayRun(*Site.At->getParent()))
        Found.push_back({*Why, static_cast<unsigned>(Number)});
  return Found;
}

} // namespace kernlint
