// The accesses that a compiler spares by keeping a value in a register. It may do so only where no
// barrier and no other name for the same memory can come between.
#include "kernlint/Codegen/Costs.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace llvm;

bool isPlain(const AccessSite &Site) {
  return !Site.Atomic && !Site.Row && !Site.Ambiguous && !Site.At->isVolatile() &&
         (Site.How == AccessSite::Via::Instruction || Site.How == AccessSite::Via::Call);
}

/// What a loop, with those inside it, does to memory that work-items share.
struct Effects {
  struct Use {
    bool Writes = false;
    /// The one place that all the accesses go to, if there is one.
    std::optional<Polynomial> Place;
  };
  /// It waits at a barrier, or writes to who knows where.
  bool Opaque = false;
  SmallDenseMap<unsigned, Use, 4> ByObject;
};

class LoopReuse {
public:
  LoopReuse(const ControlFlow &Flow, const Inventory &Sites, const Recurrences &Changes,
            const Formulas &Algebra)
      : Flow(Flow), Sites(Sites), Changes(Changes), Algebra(Algebra), InLoop(Flow.Loops.size()) {
    for (const AccessSite &Site : Sites.Accesses)
      around(*Site.At, [&](Effects &Sum) { add(Sum, Site); });
    for (const BarrierSite &Site : Sites.Barriers)
      around(*Site.At, [](Effects &Sum) { Sum.Opaque = true; });
    for (const CallBase *Call : Sites.BlindCalls)
      around(*Call, [](Effects &Sum) { Sum.Opaque = true; });
  }

  /// An outer loop counts too, if those between are unrolled: their loads then stand side by side.
  SmallVector<const Loop *, 0> keptAcross(const AccessSite &Site) const {
    SmallVector<const Loop *, 0> Kept;
    const BasicBlock *Reached = Site.At->getParent();
    for (const Loop *Around = Flow.loopOf(*Site.At);
         Around && isPlain(Site) && Around->getLoopLatch() &&
         Flow.Dominators.dominates(Reached, Around->getLoopLatch()) && !conflicts(Site, *Around);
         Reached = Around->getHeader(), Around = Around->getParentLoop()) {
      if (Algebra.slope(Algebra.addressOf(Site), *Around) == Polynomial())
        Kept.push_back(Around);
      else if (!Changes.isUnrolled(*Around))
        break;
    }
    return Kept;
  }

  bool isRewritten(const AccessSite &Site) const {
    const Loop *Around = Flow.loopOf(*Site.At);
    return Around && (conflicts(Site, *Around) ||
                      InLoop[Flow.indexOf(Around)].ByObject.at(Site.Object).Writes);
  }

private:
  void around(const Instruction &Subject, function_ref<void(Effects &)> Add) {
    for (const Loop *Each = Flow.loopOf(Subject); Each; Each = Each->getParentLoop())
      Add(InLoop[Flow.indexOf(Each)]);
  }

  void add(Effects &Sum, const AccessSite &Site) const {
    const bool Writes = Site.Kind != AccessKind::Load;
    Sum.Opaque |= Writes && Site.Ambiguous;
    const auto [Entry, First] = Sum.ByObject.try_emplace(Site.Object);
    Effects::Use &Used = Entry->second;
    Used.Writes |= Writes;
    if (First && isPlain(Site) && Sites.Objects[Site.Object].Written)
      Used.Place = Algebra.addressOf(Site);
    else if (Used.Place && (!isPlain(Site) || Used.Place != Algebra.addressOf(Site)))
      Used.Place.reset();
  }

  bool conflicts(const AccessSite &Site, const Loop &Around) const {
    const Effects &Sum = InLoop[Flow.indexOf(&Around)];
    const bool Writes = Sum.ByObject.at(Site.Object).Writes;
    return Site.Memory != Space::Constant &&
           (Sum.Opaque || any_of(Sum.ByObject, [&](const auto &Entry) {
              const auto &[Object, Used] = Entry;
              return Object == Site.Object
                         ? Writes && !Used.Place
                         : (Writes || Used.Writes) && Sites.mayOverlap(Site.Object, Object);
            }));
  }

  const ControlFlow &Flow;
  const Inventory &Sites;
  const Recurrences &Changes;
  const Formulas &Algebra;
  std::vector<Effects> InLoop;
};

/// Finds the loads that repeat an earlier one, by numbering the expressions of their addresses.
class Echoes {
public:
  Echoes(const ControlFlow &Flow, const Inventory &Sites) : Sites(Sites) {
    for (const AccessSite &Site : Sites.Accesses)
      if (Site.Kind != AccessKind::Load || isPlain(Site))
        Events[Site.At].push_back(&Site);
    for (const BarrierSite &Site : Sites.Barriers)
      Events[Site.At].push_back(nullptr);
    for (const CallBase *Call : Sites.BlindCalls)
      Events[Call].push_back(nullptr);

    // A block with one way in starts with what the block before it knew.
    DenseMap<const BasicBlock *, Known> After;
    for (const BasicBlock *Block : Flow.Blocks) {
      Known Values = After.lookup(Block->getSinglePredecessor());
      for (const Instruction &Next : *Block)
        if (const auto Entry = Events.find(&Next); Entry != Events.end())
          for (const AccessSite *Site : Entry->second)
            apply(Site, Values);
      if (!Values.empty())
        After[Block] = std::move(Values);
    }
  }

  bool contains(const AccessSite &Site) const { return Found.contains(&Site); }

private:
  /// Registers are few, so only the latest loads are at hand.
  static constexpr size_t MostKnown = 32;
  static constexpr unsigned DeepestAddress = 24;

  struct Loaded {
    size_t Request = 0;
    size_t Address = 0;
    const AccessSite *By = nullptr;
  };
  using Known = SmallVector<Loaded, 0>;

  /// No site stands for an event after which nothing is known.
  void apply(const AccessSite *Site, Known &Values) {
    if (!Site || Site->Kind != AccessKind::Load) {
      llvm::erase_if(Values, [&](const Loaded &Each) {
        return !Site || Site->Ambiguous || Sites.mayOverlap(Site->Object, Each.By->Object);
      });
      return;
    }
    // The components of one vector are fetched together.
    const auto *Part = Site->At->hasMetadata(ComponentMetadata)
                           ? dyn_cast<GetElementPtrInst>(Site->Pointer)
                           : nullptr;
    const size_t Address =
        hash_combine(number(Site->Pointer), number(Site->Index), Site->At->getType());
    const size_t Request =
        Part ? hash_combine(number(Part->getPointerOperand())) : hash_code(Address);
    const auto *Earlier = std::ranges::find(Values, Request, &Loaded::Request);
    if (Earlier != Values.end() && !Site->At->getType()->isVoidTy()) {
      Found.insert(Site);
      if (Earlier->Address == Address)
        Numbers[Site->At] = number(Earlier->By->At);
      return;
    }
    if (Values.size() == MostKnown)
      Values.erase(Values.begin());
    Values.push_back({Request, Address, Site});
  }

  size_t number(const Value *Subject, unsigned Depth = 0) {
    if (const auto Entry = Numbers.find(Subject); Entry != Numbers.end())
      return Entry->second;
    const auto *Step = dyn_cast_or_null<Instruction>(Subject);
    // These two have a part that is not among their operands.
    if (!Step || Depth == DeepestAddress || !isPure(*Step) || isa<CmpInst, ShuffleVectorInst>(Step))
      return hash_value(Subject);
    const auto *Element = dyn_cast<GetElementPtrInst>(Step);
    hash_code Sum = hash_combine(Step->getOpcode(),
                                 Element ? Element->getSourceElementType() : Step->getType());
    for (const Value *Operand : Step->operands())
      Sum = hash_combine(Sum, number(Operand, Depth + 1));
    return Numbers[Subject] = Sum;
  }

  const Inventory &Sites;
  DenseMap<const Instruction *, SmallVector<const AccessSite *, 1>> Events;
  DenseMap<const Value *, size_t> Numbers;
  DenseSet<const AccessSite *> Found;
};

} // namespace

std::vector<Reuse> findReuse(const ControlFlow &Flow, const Inventory &Sites,
                             const Recurrences &Changes, const Formulas &Algebra) {
  const LoopReuse Loops(Flow, Sites, Changes, Algebra);
  const Echoes Repeated(Flow, Sites);
  std::vector<Reuse> Found;
  Found.reserve(Sites.Accesses.size());
  for (const AccessSite &Site : Sites.Accesses)
    Found.push_back({Repeated.contains(Site), Loops.keptAcross(Site), Loops.isRewritten(Site)});
  return Found;
}

} // namespace kernlint
