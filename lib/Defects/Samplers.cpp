// Image reads whose result the specification leaves undefined, going by a sampler that the source
// declares or the launch gives.
#include "Finders.h"

#include "kernlint/Core/Images.h"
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

/// 0, which suits any read, if they are not known.
uint64_t bitsOf(const Value &Sampler, const Scenario &Setting) {
  if (const auto *Given = dyn_cast<Argument>(&Sampler))
    return Setting.Samplers.contains(Given->getArgNo()) ? Setting.Samplers.at(Given->getArgNo())
                                                        : 0;
  return samplerBitsOf(Sampler).value_or(0);
}

std::optional<Fault> judge(const CallBase &Read, const KernelModel &Model,
                           const Scenario &Setting) {
  using namespace sampler;
  if (Read.arg_size() < 3)
    return std::nullopt;
  const uint64_t Bits = bitsOf(*Read.getArgOperand(1), Setting);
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
      if (const auto Why = judge(cast<CallBase>(*Site.At), In.Model, In.Setting);
          Why && In.mayRun(*Site.At->getParent()))
        Found.push_back({*Why, static_cast<unsigned>(Number)});
  return Found;
}

} // namespace kernlint
