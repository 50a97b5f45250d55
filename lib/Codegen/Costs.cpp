#include "Clone.h"

#include "kernlint/Model/Estimate.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace llvm;

/// To count the trips that do not fill an unrolled body, and to branch to them.
constexpr Operations LeftoverTrips{.Integer = 8, .Control = 4};
/// Such a loop also holds those counts, and an address for each copy of its accesses. Fitted to the
/// counts of NVIDIA's compiler for real kernels.
constexpr double LeftoverWords = 12;
/// Of the registers that cost it no resident warps, a compiler fills this share with loads in
/// flight. From the H100's times for a matrix-vector product in groups of 16 to 256.
constexpr double ShareInFlight = 0.5;
constexpr double FewestWordsInFlight = 16;

class Arithmetic {
public:
  Arithmetic(StaticCosts &Costs, const Listing &Code)
      : Costs(Costs), Code(Code), Chains(Costs.Blocks.size()) {}

  void add(const Placed &Next) {
    const Operations Once =
        Next.Times > 0 ? withHelpers(*Next.At, Code.Flow.loopOf(*Next.At)) : Operations{};
    if (Costs.Optimised)
      lengthenChain(Next, Once.total() / componentsOf(Next.At->getType()));
    Operations Cost;
    Cost.add(Once, Next.Times);
    if (Cost.total() == 0)
      return;
    Costs.Blocks[Next.Block].Cost.add(Cost);
    const DILocation *At = Next.At->getDebugLoc();
    if (!At || !At->getLine())
      return;
    std::vector<StaticCosts::Line> &Lines = Costs.Lines;
    if (Lines.empty() || Lines.back().Block != Next.Block ||
        Lines.back().At->getLine() != At->getLine())
      Lines.push_back({At, Next.Block});
    Lines.back().Cost.add(Cost);
  }

  void finish() {
    for (const auto [Block, Chain] : zip(Costs.Blocks, Chains))
      if (Block.Cost.total() > 0)
        Block.Chained = Chain / Block.Cost.total();
  }

private:
  /// Instructions overlap only within one block.
  void lengthenChain(const Placed &Next, double Length) {
    if (Next.At->getParent() != std::exchange(Current, Next.At->getParent())) {
      Depths.shrink_and_clear();
      Deepest = 0;
    }
    double Depth = 0;
    for (const Value *Operand : Next.At->operands())
      Depth = std::max(Depth, Depths.lookup(Operand));
    Depth += Length;
    if (Depth > 0)
      Depths[Next.At] = Depth;
    if (Depth > Deepest)
      Chains[Next.Block] += (Depth - std::exchange(Deepest, Depth)) * Next.Times;
  }

  /// A helper that was not inlined counts as if each of its instructions ran once.
  Operations withHelpers(const Instruction &Subject, const Loop *Around) {
    const auto *Call = dyn_cast<CallBase>(&Subject);
    const Function *Named = Call ? Call->getCalledFunction() : nullptr;
    const Function *Helper =
        Named ? Code.Of.Flow.Code.getParent()->getFunction(Named->getName()) : nullptr;
    if (!Helper || Helper->isDeclaration())
      return operationsOf(Subject, Around);
    if (const auto [Entry, New] = Helpers.try_emplace(Helper); !New)
      return Entry->second;
    Operations Sum;
    for (const Instruction &Next : instructions(*Helper))
      Sum.add(withHelpers(Next, nullptr));
    return Helpers[Helper] = Sum;
  }

  StaticCosts &Costs;
  const Listing &Code;
  DenseMap<const Function *, Operations> Helpers;
  std::vector<double> Chains;
  const BasicBlock *Current = nullptr;
  DenseMap<const Value *, double> Depths;
  double Deepest = 0;
};

double arithmeticWidth(const Function &Written) {
  double Instructions = 0;
  double Components = 0;
  for (const Instruction &Next : instructions(Written)) {
    if ((Next.getType()->isFloatingPointTy() || Next.getType()->isVectorTy()) &&
        operationsOf(Next).total() > 0) {
      ++Instructions;
      Components += componentsOf(Next.getType());
    }
  }
  return Instructions > 0 ? Components / Instructions : 1;
}

void addLoops(StaticCosts &Costs, const Structure &Of) {
  for (const auto [Each, Unrolling] : zip(Of.Flow.Loops, Costs.Unrolling)) {
    if (const BasicBlock *Entry = Each->getLoopPreheader(); Entry && Unrolling > 1)
      Costs.Blocks[Of.Flow.indexOf(Entry)].Cost.add(LeftoverTrips);
    for (const BasicBlock *Block : Each->blocks())
      if (double &Live = Costs.Blocks[Of.Flow.indexOf(Block)].LiveWords; Live > 0 && Unrolling > 1)
        Live += LeftoverWords;
    // An FPGA compiler copies a loop's body only when it is asked to.
    if (const std::optional<unsigned> Asked = unrollRequest(*Each))
      for (const BasicBlock *Block : Each->blocks())
        Costs.Blocks[Of.Flow.indexOf(Block)].Copies *=
            *Asked ? *Asked : Of.Changes.constantTrips(*Each).value_or(0) + 1;
  }
}

double mostWordsInFlight(const Structure &Of, const Profile &Target) {
  const std::optional<Extent> &Required = Of.Subject.Declared.RequiredLocal;
  Workload Known{.GroupSize = groupSizeCompiledFor(Of, Target)};
  for (const MemoryObject &Each : Of.Sites.Objects)
    if (Required && Each.Described.Memory == Space::Local)
      Known.LocalBytes += static_cast<double>(Each.Described.Bytes.value_or(0));
  return std::max(FewestWordsInFlight, ShareInFlight * freeRegisters(Known, Target));
}

} // namespace

double groupSizeCompiledFor(const Structure &Of, const Profile &Target) {
  const std::optional<Extent> &Required = Of.Subject.Declared.RequiredLocal;
  return static_cast<double>(Required ? Required->count() : Target.UsualGroupSize);
}

const AccessSite &siteNumbered(const Inventory &Sites, unsigned Number) {
  return Number < Sites.Accesses.size() ? Sites.Accesses[Number]
                                        : Sites.PrivateAccesses[Number - Sites.Accesses.size()];
}

DenseMap<const Instruction *, SmallVector<unsigned, 1>> sitesByInstruction(const Inventory &Sites) {
  DenseMap<const Instruction *, SmallVector<unsigned, 1>> Found;
  for (unsigned I = 0; I < Sites.Accesses.size() + Sites.PrivateAccesses.size(); ++I)
    Found[siteNumbered(Sites, I).At].push_back(I);
  return Found;
}

StaticCosts readCosts(const Listing &Code, const Profile &Target) {
  const Structure &Of = Code.Of;
  StaticCosts Costs{.Blocks = std::vector<BlockWork>(Of.Flow.Blocks.size()),
                    .Unrolling = Code.Unrolling,
                    .Promotions = findPromotions(Code),
                    .ArithmeticWidth = arithmeticWidth(Of.Flow.Code),
                    .Optimised = &Code.Flow != &Of.Flow};
  Arithmetic Sums(Costs, Code);
  for (const Placed &Next : Code.Steps)
    Sums.add(Next);
  Sums.finish();
  for (const BarrierSite &Site : Of.Sites.Barriers)
    if (Site.Described.Joins >= Scope::Group)
      ++Costs.Blocks[Site.Described.Block].Barriers;
  const Varying Differs = findVarying(Code);
  Costs.SlowOperations = findSlowOperations(Code, Differs);
  countLiveWords(Costs, Code, Differs, placeArrays(Costs, Code, Target));
  addLoops(Costs, Of);
  issueAccesses(Costs, Code, mostWordsInFlight(Of, Target));
  return Costs;
}

StaticCosts compileCosts(const Structure &Of, const Profile &Target, std::string *Text) {
  Clone Copy(Of, Target);
  std::vector<unsigned> Unrolling = optimise(Copy, Of, Target);
  if (Text)
    raw_string_ostream(*Text) << *Copy.Code;
  const ControlFlow Flow(*Copy.Code);
  return readCosts({Of, Flow, Copy.steps(Flow), IsaPred<Constant>, std::move(Unrolling)}, Target);
}

} // namespace kernlint
