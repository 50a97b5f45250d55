#include "Facts/Costs.h"

#include "Lanes/ValueLowering.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"

namespace kernlint {
namespace {

using namespace llvm;

/// How far compilers unroll an innermost loop whose trip count is known on entry.
constexpr double UsualUnrolling = 4;
/// The most loads that one work-item keeps in flight.
constexpr double MostLoadsInFlight = 16;

/// The most bytes of vectors that one block holds at once.
int64_t liveVectorBytes(const BasicBlock &Block) {
  const auto BytesOf = [](const Value *Each) {
    return Each->getType()->isVectorTy()
               ? static_cast<int64_t>(Each->getType()->getPrimitiveSizeInBits() / 8)
               : 0;
  };
  SmallPtrSet<const Value *, 16> Live;
  int64_t Bytes = 0;
  int64_t Most = 0;
  for (const Instruction &Next : reverse(Block)) {
    if (Live.erase(&Next))
      Bytes -= BytesOf(&Next);
    for (const Value *Operand : Next.operands())
      if (isa<Instruction>(Operand) && !isa<PHINode>(Next) && BytesOf(Operand) &&
          Live.insert(Operand).second)
        Bytes += BytesOf(Operand);
    Most = std::max(Most, Bytes);
  }
  return Most;
}

class CostFinder {
public:
  CostFinder(const ControlFlow &Flow, const Inventory &Sites, const Recurrences &Changes)
      : Flow(Flow), Sites(Sites), Changes(Changes) {}

  StaticCosts run(const SourceMap &Sources) && {
    Result.Blocks.resize(Flow.Blocks.size());
    for (const PromotedCode &Each : findPromotions(Flow, Sources))
      addPromotion(Each);
    for (const BasicBlock *Block : Flow.Blocks) {
      for (const Instruction &Next : *Block)
        addInstruction(Next);
      Result.LiveVectorBytes = std::max(Result.LiveVectorBytes, liveVectorBytes(*Block));
    }
    for (const Loop *Each : Flow.Loops)
      addLoop(*Each);
    for (const BarrierSite &Site : Sites.Barriers)
      ++Result.Blocks[Site.Described.Block].Barriers;
    addLoadRounds();
    Result.ArithmeticWidth = Instructions > 0 ? Components / Instructions : 1;
    return std::move(Result);
  }

private:
  /// The block that an instruction ends up in, or none if it costs nothing.
  std::optional<unsigned> homeOf(const Instruction &Subject) const {
    const Loop *Around = Flow.loopOf(Subject);
    if (Subject.isTerminator()) {
      const Value *Test = conditionOf(*Subject.getParent());
      if (!Test || Changes.isFolded(Test) ||
          (Around && Changes.closedExit(*Subject.getParent(), *Around)))
        return std::nullopt;
    } else if (Changes.isFolded(&Subject) || isStepped(Subject)) {
      return std::nullopt;
    }
    const BasicBlock *Home = Subject.getParent();
    for (; Around && Around->getLoopPreheader() && isPure(Subject) &&
           Changes.of(&Subject, *Around) == Recurrences::Change::None;
         Around = Around->getParentLoop())
      Home = Around->getLoopPreheader();
    return Flow.indexOf(Home);
  }

  /// Counters, their tests and the addresses that follow them are part of the loop's overhead.
  bool isStepped(const Instruction &Subject) const {
    const Loop *Around = Flow.loopOf(Subject);
    return Around && (Changes.of(&Subject, *Around) == Recurrences::Change::Linear ||
                      Changes.closedExit(*Subject.getParent(), *Around) == &Subject);
  }

  /// A helper that was not inlined counts as if each of its instructions ran once.
  Operations withHelpers(const Instruction &Subject) {
    const auto *Call = dyn_cast<CallBase>(&Subject);
    const Function *Helper = Call ? Call->getCalledFunction() : nullptr;
    if (!Helper || Helper->isDeclaration())
      return operationsOf(Subject);
    if (const auto [Entry, New] = Helpers.try_emplace(Helper); !New)
      return Entry->second;
    Operations Sum;
    for (const Instruction &Next : instructions(*Helper))
      Sum.add(withHelpers(Next));
    return Helpers[Helper] = Sum;
  }

  void addInstruction(const Instruction &Subject) {
    const Operations Cost = Narrowed.contains(&Subject) ? Operations{} : withHelpers(Subject);
    if (Cost.total() == 0)
      return;
    if (const std::optional<unsigned> Home = homeOf(Subject)) {
      Result.Blocks[*Home].Cost.add(Cost);
      addToLine(Subject.getDebugLoc(), *Home, Cost);
    }
    if (Subject.getType()->isFPOrFPVectorTy() || Subject.getType()->isVectorTy()) {
      ++Instructions;
      Components += componentsOf(Subject.getType());
    }
  }

  void addToLine(const DILocation *At, unsigned Block, const Operations &Cost) {
    std::vector<StaticCosts::Line> &Lines = Result.Lines;
    if (!At)
      return;
    if (Lines.empty() || Lines.back().Block != Block || Lines.back().At->getLine() != At->getLine())
      Lines.push_back({At, Block});
    Lines.back().Cost.add(Cost);
  }

  void addPromotion(const PromotedCode &Code) {
    Promotion &Added = Result.Promotions.emplace_back(Promotion{Code.Constant});
    for (const Instruction *Member : Code.Members) {
      if (Code.Free)
        Narrowed.insert(Member);
      else if (const std::optional<unsigned> Home = homeOf(*Member))
        Added.Cost[*Home].add(operationsOf(*Member));
    }
  }

  /// How many trips a compiler puts side by side.
  double unrolling(const Loop &Subject) const {
    if (Changes.isUnrolled(Subject))
      return std::clamp<double>(Changes.constantTrips(Subject).value_or(UsualUnrolling), 1,
                                MostLoadsInFlight);
    if (const unsigned Asked = unrollRequest(Subject).value_or(0))
      return Asked;
    return Subject.isInnermost() && Changes.isCountable(Subject) ? UsualUnrolling : 1;
  }

  void addLoop(const Loop &Subject) {
    if (!Changes.isUnrolled(Subject) && Changes.isCountable(Subject))
      Result.Blocks[Flow.indexOf(Subject.getHeader())].Cost.add({.Integer = 1, .Control = 1},
                                                                1 / unrolling(Subject));
    // An FPGA compiler copies a loop's body only when it is asked to.
    if (const std::optional<unsigned> Asked = unrollRequest(Subject))
      for (const BasicBlock *Block : Subject.blocks())
        Result.Blocks[Flow.indexOf(Block)].Copies *=
            *Asked ? *Asked : Changes.constantTrips(Subject).value_or(0) + 1;
  }

  /// Loads overlap unless one needs another's result, or a store between them might alias.
  void addLoadRounds() {
    DenseMap<const Value *, const AccessSite *> SiteAt;
    DenseSet<const Loop *> Serial;
    for (const AccessSite &Site : Sites.Accesses) {
      SiteAt[Site.At] = &Site;
      if (Site.Kind != AccessKind::Load && Site.Memory != Space::Local && !isRestricted(Site))
        Serial.insert(Flow.loopOf(*Site.At));
    }
    for (const BarrierSite &Site : Sites.Barriers)
      Serial.insert(Flow.loopOf(*Site.At));

    for (const auto [Number, Block] : enumerate(Flow.Blocks)) {
      SmallDenseMap<const Value *, unsigned> ReadyAfter;
      unsigned Earliest = 0;
      unsigned Rounds = 0;
      for (const Instruction &Next : *Block) {
        unsigned Ready = 0;
        if (Rounds)
          for (const Value *Operand : Next.operands())
            Ready = std::max(Ready, ReadyAfter.lookup(Operand));
        const AccessSite *Site = SiteAt.lookup(&Next);
        if (Site && Site->Kind == AccessKind::Load)
          Rounds = std::max(Rounds, Ready = std::max(Ready, Earliest) + 1);
        else if (Site && Site->Memory == Space::Global && !isRestricted(*Site))
          Earliest = std::max(Earliest, Ready);
        if (Ready)
          ReadyAfter[&Next] = Ready;
      }
      const Loop *Around = Flow.LoopTree.getLoopFor(Block);
      Result.Blocks[Number].LoadRounds =
          Rounds / (Around && !Serial.contains(Around) ? unrolling(*Around) : 1);
    }
  }

  bool isRestricted(const AccessSite &Site) const {
    const auto *Root = dyn_cast_or_null<Argument>(Sites.Objects[Site.Object].Root);
    return Site.How == AccessSite::Via::Image || (Root && Root->hasNoAliasAttr());
  }

  const ControlFlow &Flow;
  const Inventory &Sites;
  const Recurrences &Changes;
  StaticCosts Result;
  DenseMap<const Function *, Operations> Helpers;
  DenseSet<const Instruction *> Narrowed;
  double Instructions = 0;
  double Components = 0;
};

} // namespace

StaticCosts findCosts(const ControlFlow &Flow, const Inventory &Sites, const Recurrences &Changes,
                      const SourceMap &Sources) {
  return CostFinder(Flow, Sites, Changes).run(Sources);
}

} // namespace kernlint
