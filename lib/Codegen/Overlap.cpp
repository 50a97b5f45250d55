// Which of a work-item's loads are in flight together. A warp waits only when it needs a value, and
// a scheduler moves each load up as far as it may: not past the load that gives its address, a
// store that may alias, a barrier or a wait in an earlier block, and not further than there are
// registers.
#include "Listing.h"

#include "llvm/IR/Module.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace llvm;

/// An arm of up to this many instructions runs under a predicate, and needs no branch.
constexpr size_t ShortArm = 12;

bool isPredicated(const BasicBlock *Block) {
  return Block->getSinglePredecessor() && Block->getSingleSuccessor() && Block->size() <= ShortArm;
}

/// The loads of one memory, local or the device's. Rounds are numbered from 1.
class Schedule {
public:
  Schedule(const Listing &Code, bool OfLocal, double MostWords)
      : Code(Code), OfLocal(OfLocal), MostWords(MostWords) {}

  struct Round {
    std::vector<unsigned> Issues;
    double Words = 0;
  };
  std::vector<Round> Rounds;

  void add(const Placed &Next, ArrayRef<StaticCosts::Issue> Made, unsigned FirstIssue) {
    const Instruction &Subject = *Next.At;
    unsigned Needs = 0;
    if (!Rounds.empty())
      for (const Value *Operand : Subject.operands())
        Needs = std::max(Needs, ReadyAfter.lookup(Operand));
    if (!isa<PHINode>(Subject))
      Awaited = std::max(Awaited, Needs);
    unsigned Ready = Needs;
    for (const auto [Offset, Each] : enumerate(Made)) {
      const AccessSite &Site = siteNumbered(Code.Of.Sites, Each.Site);
      if ((Site.Memory == Space::Local) != OfLocal)
        continue;
      const bool Shared =
          OfLocal || Site.Memory == Space::Private ||
          (Site.Memory == Space::Global && Code.Of.Sites.mayHaveOtherNames(Site.Object));
      unsigned &Stored = AfterStores[Site.Memory == Space::Private];
      if (Site.Kind == AccessKind::Load ||
          (Site.Kind == AccessKind::Atomic && !Subject.use_empty())) {
        if (Ready == Needs)
          Ready = place(std::max({Needs, Floor, Shared ? Stored : 0}),
                        static_cast<double>(divideCeil(Site.Shape.bytes(), RegisterWordBytes)) *
                            Each.Merged);
        Rounds[Ready - 1].Issues.push_back(FirstIssue + Offset);
      }
      if (Site.Kind != AccessKind::Load && Shared)
        Stored = std::max(Stored, Needs);
    }
    if (Ready)
      ReadyAfter[&Subject] = Ready;
    if (Subject.isTerminator())
      leave(*Subject.getParent(), Needs);
    else if (Made.empty() && isa<CallBase>(Subject) && classify(Subject).Among >= Scope::Group)
      Floor = Rounds.size();
  }

private:
  unsigned place(unsigned After, double Words) {
    // Only the latest rounds can have room, since a load goes to the first that does.
    for (; After < Rounds.size() && Rounds[After].Words + Words > MostWords; ++After)
      Floor = std::max(Floor, Rounds[After].Words >= MostWords ? After + 1 : 0);
    if (After == Rounds.size())
      Rounds.emplace_back();
    Rounds[After].Words += Words;
    return After + 1;
  }

  void leave(const BasicBlock &Block, unsigned ConditionNeeds) {
    const LoopInfo &Loops = Code.Flow.LoopTree;
    if (any_of(successors(&Block), [&](const BasicBlock *Next) {
          return Loops.isLoopHeader(Next) || Loops.getLoopFor(Next) != Loops.getLoopFor(&Block);
        }))
      Floor = Rounds.size();
    else if (isPredicated(&Block) || any_of(successors(&Block), isPredicated))
      Floor = std::max(Floor, ConditionNeeds);
    else
      Floor = std::max(Floor, Awaited);
  }

  const Listing &Code;
  const bool OfLocal;
  const double MostWords;
  DenseMap<const Value *, unsigned> ReadyAfter;
  /// The rounds that no later load can join; and no load that a store to shared memory, or to
  /// private memory, may alias.
  unsigned Floor = 0;
  std::array<unsigned, 2> AfterStores = {};
  /// The last round whose values have been used.
  unsigned Awaited = 0;
};

double timesAsWide(const Instruction &Subject, const AccessSite &Site) {
  if (!isa<LoadInst, StoreInst>(Subject) || Site.At->hasMetadata(ComponentMetadata))
    return 1;
  Type *Moved = isa<LoadInst>(Subject) ? Subject.getType() : Subject.getOperand(0)->getType();
  const auto Bytes = static_cast<double>(Subject.getDataLayout().getTypeStoreSize(Moved));
  return std::max(1.0, Bytes / Site.Shape.bytes());
}

} // namespace

void issueAccesses(StaticCosts &Costs, const Listing &Code, double MostWords) {
  const Inventory &Sites = Code.Of.Sites;
  std::array Schedules = {Schedule(Code, false, MostWords), Schedule(Code, true, MostWords)};
  for (const Placed &Next : Code.Steps) {
    const unsigned First = Costs.Issues.size();
    // A copy makes both of its accesses, but accesses that were merged share one.
    SmallPtrSet<const Instruction *, 4> Sharers;
    for (const unsigned Number : Next.Sites)
      Sharers.insert(siteNumbered(Sites, Number).At);
    for (const unsigned Number : Next.Sites)
      if (const AccessSite &Site = siteNumbered(Sites, Number);
          Number < Sites.Accesses.size() ||
          std::ranges::count(Costs.Arrays, Site.Object, &StaticCosts::Array::Object))
        Costs.Issues.push_back(
            {Number, Next.Block, Next.Times, 1.0 / Sharers.size(), timesAsWide(*Next.At, Site)});
    for (Schedule &Each : Schedules)
      Each.add(Next, ArrayRef(Costs.Issues).drop_front(First), First);
  }
  for (Schedule &Each : Schedules) {
    for (Schedule::Round &Round : Each.Rounds) {
      Costs.Rounds.push_back(std::move(Round.Issues));
      Costs.WordsInFlight = std::max(Costs.WordsInFlight, Round.Words);
    }
  }
}

} // namespace kernlint
