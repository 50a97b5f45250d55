#include "kernlint/Codegen/Costs.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace llvm;

/// A body of up to this many operations is unrolled further, and so far.
constexpr double ShortBody = 8;
constexpr double MostUnrolling = 16;
/// To count the trips that do not fill an unrolled body, and to branch to them.
constexpr Operations LeftoverTrips{.Integer = 8, .Control = 4};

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
  CostFinder(const ControlFlow &Flow, const Inventory &Sites, const Recurrences &Changes,
             const Formulas &Algebra)
      : Flow(Flow), Sites(Sites), Changes(Changes), Algebra(Algebra) {}

  StaticCosts run(const SourceMap &Sources) && {
    Result.Blocks.resize(Flow.Blocks.size());
    Result.Reused = findReuse(Flow, Sites, Changes, Algebra);
    pinToLoads();
    for (const PromotedCode &Each : findPromotions(Flow, Sources))
      addPromotion(Each);
    for (const BasicBlock *Block : Flow.Blocks) {
      for (const Instruction &Next : *Block)
        addInstruction(Next);
      Result.LiveVectorBytes = std::max(Result.LiveVectorBytes, liveVectorBytes(*Block));
    }
    std::vector<double> Unrolling;
    for (const Loop *Each : Flow.Loops)
      addLoop(*Each, Unrolling.emplace_back(unrolling(*Each)));
    for (const BarrierSite &Site : Sites.Barriers)
      ++Result.Blocks[Site.Described.Block].Barriers;
    overlapLoads(Result, Flow, Sites, Changes, Algebra, Unrolling);
    Result.ArithmeticWidth = Instructions > 0 ? Components / Instructions : 1;
    return std::move(Result);
  }

private:
  /// Work on a value that its loop rewrites stays in that loop, though the address is invariant.
  void pinToLoads() {
    for (const auto [Site, Spared] : zip(Sites.Accesses, Result.Reused)) {
      if (Site.Kind != AccessKind::Load || !Spared.Rewritten)
        continue;
      const Loop *Around = Flow.loopOf(*Site.At);
      SmallVector<const Instruction *> Pending = {Site.At};
      while (!Pending.empty())
        for (const User *Reader : Pending.pop_back_val()->users())
          if (const auto *Next = cast<Instruction>(Reader);
              Around->contains(Next) && isPure(*Next) && Pinned.insert({Next, Around}).second)
            Pending.push_back(Next);
    }
  }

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
           !Pinned.contains({&Subject, Around}) &&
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
    Operations Cost = Narrowed.contains(&Subject) ? Operations{} : withHelpers(Subject);
    if (const Loop *Around = Flow.loopOf(Subject);
        Around && Cost.Special > 0 && Subject.isIntDivRem() &&
        Subject.getType()->getScalarSizeInBits() <= 32 &&
        Changes.of(Subject.getOperand(1), *Around) == Recurrences::Change::None)
      Cost = {.Integer = Cost.Integer / 2}; // The other half is the divisor's reciprocal.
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
      if (Code.Free) {
        Narrowed.insert(Member);
      } else if (const std::optional<unsigned> Home = homeOf(*Member)) {
        Added.Cost[*Home].add(operationsOf(*Member));
        Added.InFloat[*Home].add(operationsInFloat(*Member));
      }
    }
  }

  /// Any other step would take a division to count the trips, so compilers leave the loop rolled.
  bool stepsByConstant(const Loop &Subject) const {
    return any_of(Subject.blocks(), [&](const BasicBlock *Block) {
      const ICmpInst *Test = Changes.closedExit(*Block, Subject);
      if (!Test)
        return false;
      const std::optional<Polynomial> Step =
          Algebra.slope(Algebra.of(Test->getOperand(0)) - Algebra.of(Test->getOperand(1)), Subject);
      return !Step || Step->asConstant();
    });
  }

  /// How many trips a compiler puts side by side.
  double unrolling(const Loop &Subject) const {
    if (Changes.isUnrolled(Subject))
      return std::clamp<double>(Changes.constantTrips(Subject).value_or(UsualUnrolling), 1,
                                MostUnrolling);
    if (const unsigned Asked = unrollRequest(Subject).value_or(0))
      return Asked;
    if (!Subject.isInnermost() || !stepsByConstant(Subject))
      return 1;
    double Body = 0;
    for (const BasicBlock *Block : Subject.blocks())
      Body += Result.Blocks[Flow.indexOf(Block)].Cost.total();
    return Body <= ShortBody ? MostUnrolling : UsualUnrolling;
  }

  void addLoop(const Loop &Subject, double Unrolling) {
    if (!Changes.isUnrolled(Subject) && Changes.isCountable(Subject))
      Result.Blocks[Flow.indexOf(Subject.getHeader())].Cost.add({.Integer = 1, .Control = 1},
                                                                1 / Unrolling);
    if (const BasicBlock *Entry = Subject.getLoopPreheader();
        Entry && Unrolling > 1 && !Changes.isUnrolled(Subject) && !Changes.constantTrips(Subject))
      Result.Blocks[Flow.indexOf(Entry)].Cost.add(LeftoverTrips);
    // An FPGA compiler copies a loop's body only when it is asked to.
    if (const std::optional<unsigned> Asked = unrollRequest(Subject))
      for (const BasicBlock *Block : Subject.blocks())
        Result.Blocks[Flow.indexOf(Block)].Copies *=
            *Asked ? *Asked : Changes.constantTrips(Subject).value_or(0) + 1;
  }

  const ControlFlow &Flow;
  const Inventory &Sites;
  const Recurrences &Changes;
  const Formulas &Algebra;
  StaticCosts Result;
  DenseMap<const Function *, Operations> Helpers;
  DenseSet<const Instruction *> Narrowed;
  DenseSet<std::pair<const Instruction *, const Loop *>> Pinned;
  double Instructions = 0;
  double Components = 0;
};

} // namespace

StaticCosts findCosts(const Structure &Of) {
  return CostFinder(Of.Flow, Of.Sites, Of.Changes, Of.Algebra).run(Of.Sources);
}

} // namespace kernlint
