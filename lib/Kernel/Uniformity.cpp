#include "kernlint/Kernel/Uniformity.h"

#include "kernlint/Kernel/LlvmVersions.h"

#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"

namespace kernlint {
namespace {

using namespace llvm;
using Kind = Builtin::Kind;
using Values = DenseSet<const Value *>;

/// The scope in which a collective's result is the same even if its operands are not.
std::optional<Scope> sharedWithin(const Value *Candidate) {
  const Builtin Called = classify(*Candidate);
  return Called.has(Builtin::OneResult) ? std::optional(Called.Among) : std::nullopt;
}

bool pointsToPrivate(const Value *Pointer) {
  const unsigned Where = Pointer->getType()->getPointerAddressSpace();
  const auto *Root = dyn_cast<Argument>(getUnderlyingObject(Pointer));
  // A struct passed by value is the same for all.
  return (Where == PrivateSpace || Where == GenericSpace) && !Root;
}

/// The scope in which a value is the same if its operands are.
Scope ownScope(const Value *Candidate) {
  if (const auto *Load = dyn_cast<LoadInst>(Candidate)) {
    if (pointsToPrivate(Load->getPointerOperand()))
      return Scope::Item;
    return Load->getPointerAddressSpace() == LocalSpace ? Scope::Group : Scope::Launch;
  }
  const auto *Call = dyn_cast<CallBase>(Candidate);
  if (!Call)
    return Scope::Launch;
  const Builtin Called = classify(*Call);
  switch (Called.Is) {
  case Kind::WorkItem:
    return scopeOfQuery(Called.Asks);
  case Kind::Collective:
    return sharedWithin(Call).value_or(Scope::Item);
  case Kind::BlockLoad:
  case Kind::Atomic:
  case Kind::Channel:
  case Kind::Unknown:
    return Scope::Item;
  default:
    for (const Value *Operand : Call->args())
      if (Operand->getType()->isPointerTy() && pointsToPrivate(Operand))
        return Scope::Item;
    return Scope::Launch;
  }
}

/// Without sources of divergence, everything on spir64 is uniform.
class OpenClSources : public DivergenceHooks<OpenClSources> {
public:
  OpenClSources(const DataLayout &Layout, Scope Within, const Values &SameInGroup)
      : DivergenceHooks<OpenClSources>(Layout), Within(Within), SameInGroup(&SameInGroup) {}

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the base dispatches statically.
  bool hasBranchDivergence(const Function *) const { return true; }
  bool isSourceOfDivergence(const Value *Candidate) const { return ownScope(Candidate) < Within; }
  bool isAlwaysUniform(const Value *Candidate) const {
    return (SameInGroup->contains(Candidate)
                ? Scope::Group
                : sharedWithin(Candidate).value_or(Scope::Item)) >= Within;
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

private:
  Scope Within;
  const Values *SameInGroup;
};

} // namespace

Scope scopeOfQuery(Query Asked) {
  switch (Asked) {
  case Query::GlobalId:
  case Query::LocalId:
  case Query::GlobalLinearId:
  case Query::LocalLinearId:
  case Query::SubGroupLocalId:
    return Scope::Item;
  case Query::SubGroupId:
  case Query::SubGroupSize:
    return Scope::Warp;
  case Query::GroupId:
    return Scope::Group;
  default:
    return Scope::Launch;
  }
}

Uniformity::Uniformity(const ControlFlow &Flow, const Inventory &Sites) : Flow(Flow) {
  analyse(Flow.Code, {});
  // A local array that the whole group fills with one value holds that value at every index.
  std::vector<const Value *> Filling(Sites.Objects.size());
  BitVector Mixed(Filling.size(), !Sites.BlindCalls.empty());
  for (const AccessSite &Site : Sites.Accesses) {
    if (Site.Memory != Space::Local || Site.Kind == AccessKind::Load)
      continue;
    const Value *Before = std::exchange(Filling[Site.Object], Site.Stored);
    if (Site.Ambiguous)
      Mixed.set();
    else if (!Site.Stored || (Before && Before != Site.Stored) || of(Site.Stored) < Scope::Group ||
             Flow.loopOf(*Site.At) || ofGuards(Site.Block) < Scope::Group)
      Mixed.set(Site.Object);
  }
  Values SameInGroup;
  for (const AccessSite &Site : Sites.Accesses)
    if (Site.Kind == AccessKind::Load && !Site.Ambiguous && Filling[Site.Object] &&
        !Mixed[Site.Object] && of(Site.At) < Scope::Group)
      SameInGroup.insert(Site.At);
  if (!SameInGroup.empty())
    analyse(Flow.Code, SameInGroup);
}

void Uniformity::analyse(Function &Code, const Values &SameInGroup) {
  Narrowed.clear();
  std::array<bool, 4> HasSources = {};
  for (const Instruction &Next : instructions(Code))
    HasSources[static_cast<size_t>(ownScope(&Next))] = true;

  FunctionAnalysisManager Analyses;
  Scope Within = Scope::Launch;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([&] {
    return TargetIRAnalysis([&](const Function &Subject) {
      return targetInfoFrom(OpenClSources(Subject.getDataLayout(), Within, SameInGroup));
    });
  });
  // What differs within a warp differs within a group too, so the narrowest scope comes first. A
  // scope with no sources of its own would find nothing new.
  for (const Scope Own : {Scope::Item, Scope::Warp, Scope::Group}) {
    if (!HasSources[static_cast<size_t>(Own)])
      continue;
    Within = static_cast<Scope>(static_cast<int>(Own) + 1);
    const UniformityInfo Info = UniformityInfoAnalysis().run(Code, Analyses);
    for (const Instruction &Next : instructions(Code))
      if (!Next.getType()->isVoidTy() && Info.isDivergent(&Next))
        Narrowed.try_emplace(&Next, Own);
    Analyses.clear();
  }
}

Scope Uniformity::of(const Value *Value) const {
  const auto Found = Narrowed.find(Value);
  return Found == Narrowed.end() ? Scope::Launch : Found->second;
}

Scope Uniformity::ofGuards(unsigned Block) const {
  Scope Narrowest = Scope::Launch;
  for (const unsigned Guard : Flow.guardsOf(Block))
    Narrowest = std::min(Narrowest, of(conditionOf(*Flow.Blocks[Guard])));
  return Narrowest;
}

} // namespace kernlint
