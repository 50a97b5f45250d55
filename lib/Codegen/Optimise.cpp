// LLVM's optimiser, set up as GPU compilers have it. Passes that copy a block into paths that run
// unequally often, such as unswitching and peeling, are left out: the probes could not follow them.
#include "Clone.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Kernel/LlvmVersions.h"
#include "kernlint/Kernel/Recurrences.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

namespace kernlint {
namespace {

using namespace llvm;

constexpr const char *Simplify =
    "sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg";
constexpr const char *UnrollWhole =
    "loop-mssa(licm,loop-rotate,licm),simplifycfg,loop(indvars,loop-unroll-full)";
constexpr const char *Hoist = "loop-mssa(licm),loop-simplify,lcssa";
constexpr const char *SplitAddresses = "simplifycfg,instsimplify,separate-const-offset-from-gep";
constexpr const char *ShareAddresses = "early-cse<memssa>,dse,loop-mssa(licm)";
constexpr const char *Merge = "infer-alignment,load-store-vectorizer";
constexpr const char *Scalarise = "scalarizer,early-cse,adce,simplifycfg";

/// Instructions, summed over the passes that meet them. A limit on work, unlike one on time, gives
/// the same result on every machine. This is a few seconds' worth.
constexpr uint64_t MostWork = 1'500'000;

/// Sizes of unrolled code, in instructions. To keep an array in registers, compilers go further.
constexpr unsigned LargestUnrolled = 600;
constexpr unsigned LargestUnrolledForArray = 8192;
/// A body of up to this many operations is unrolled further than usual, and so far.
constexpr double ShortBody = 8;
constexpr unsigned MostUnrolling = 16;

// LLVM names these members.
// NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)
class DeviceCosts : public TargetTransformInfoImplCRTPBase<DeviceCosts> {
public:
  DeviceCosts(const DataLayout &Layout, const Profile &Target,
              const bool &FreeSums) // NOLINT(modernize-pass-by-value)
      : TargetTransformInfoImplCRTPBase(Layout), Target(Target), FreeSums(FreeSums) {}

  bool hasBranchDivergence(const Function *) const { return true; }
  bool isLoweredToCall(const Function *) const { return false; }
  /// An access adds a constant to its address for free.
  bool isLegalAddressingMode(Type *, GlobalValue *, int64_t, bool, int64_t Scale, unsigned Where,
                             Instruction * = nullptr, int64_t = 0) const {
    return Scale == 0 || (FreeSums && (Where <= GenericSpace || std::abs(Scale) == 1));
  }
  void getUnrollingPreferences(Loop *Subject, ScalarEvolution &, TTI::UnrollingPreferences &Wanted,
                               OptimizationRemarkEmitter *) const {
    const bool ForArray = usesPrivateMemory(*Subject);
    Wanted.Threshold = ForArray ? LargestUnrolledForArray : LargestUnrolled;
    Wanted.UpperBound = ForArray;
    Wanted.MaxUpperBound = LongestUnrolledLoop;
    if (!ForArray)
      Wanted.FullUnrollMaxCount = LongestUnrolledLoop;
  }
  void getPeelingPreferences(Loop *, ScalarEvolution &, TTI::PeelingPreferences &Wanted) const {
    Wanted.AllowPeeling = false;
  }
  unsigned getLoadStoreVecRegBitWidth(unsigned Where) const {
    return 8 * (Where == PrivateSpace ? RegisterWordBytes : Target.RequestBytes);
  }
  bool allowsMisalignedMemoryAccesses(LLVMContext &, unsigned, unsigned, Align Known,
                                      unsigned *Speed) const {
    if (Speed)
      *Speed = 1;
    return Known >= RegisterWordBytes;
  }

private:
  const Profile &Target;
  const bool &FreeSums;
};

/// Address spaces do not overlap, and nothing writes to the constant one.
struct SpacesApart : AnalysisInfoMixin<SpacesApart> {
  class Result : public AAResultBase {
  public:
    Result() : AAResultBase() {}
    static unsigned spaceOf(const MemoryLocation &Place) {
      return Place.Ptr->getType()->getPointerAddressSpace();
    }
    static AliasResult alias(const MemoryLocation &One, const MemoryLocation &Other, AAQueryInfo &,
                             const Instruction *) {
      return spaceOf(One) != spaceOf(Other) && std::max(spaceOf(One), spaceOf(Other)) < GenericSpace
                 ? AliasResult::NoAlias
                 : AliasResult::MayAlias;
    }
    static ModRefInfo getModRefInfoMask(const MemoryLocation &Place, AAQueryInfo &, bool) {
      return spaceOf(Place) == ConstantSpace ? ModRefInfo::NoModRef : ModRefInfo::ModRef;
    }
    static bool invalidate(Function &, const PreservedAnalyses &,
                           FunctionAnalysisManager::Invalidator &) {
      return false;
    }
  };
  static Result run(Function &, FunctionAnalysisManager &) { return Result(); }
  static inline AnalysisKey Key;
};
// NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

/// How many trips of an innermost loop a compiler puts side by side.
unsigned unrollingOf(const Loop &Subject, ScalarEvolution &Evolution) {
  if (!Subject.isLoopSimplifyForm() || Subject.getExitingBlock() != Subject.getLoopLatch() ||
      isa<SCEVCouldNotCompute>(Evolution.getBackedgeTakenCount(&Subject)))
    return 1;
  double Body = 0;
  // Otherwise each load in flight needs registers for an address of its own.
  bool ConstantSteps = true;
  for (BasicBlock *Block : Subject.blocks()) {
    for (Instruction &Next : *Block) {
      if (isa<CallBase>(Next) && cast<CallBase>(Next).isConvergent())
        return 1;
      const auto *Moves = Evolution.isSCEVable(Next.getType())
                              ? dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(&Next))
                              : nullptr;
      if (!Moves)
        Body += operationsOf(Next).total();
      else if (Next.getType()->isPointerTy())
        ConstantSteps &= isa<SCEVConstant>(Moves->getStepRecurrence(Evolution));
    }
  }
  unsigned Count = Body <= ShortBody && ConstantSteps ? MostUnrolling : UsualUnrolling;
  while (Count > 1 && Count * Body > LargestUnrolled)
    Count /= 2;
  if (const unsigned Asked = unrollRequest(Subject).value_or(0))
    Count = std::min(Asked, LongestUnrolledLoop);
  if (const unsigned Known = Evolution.getSmallConstantTripCount(&Subject))
    for (Count = std::min(Count, Known); Known % Count != 0;)
      --Count;
  return Count;
}

class Optimiser {
public:
  Optimiser(Function &Code, const Profile &Target)
      : Code(Code), Builder(nullptr, {}, std::nullopt, &Callbacks) {
    Functions.registerPass([&] {
      return TargetIRAnalysis([&](const Function &Subject) {
        return targetInfoFrom(DeviceCosts(Subject.getDataLayout(), Target, FreeSums));
      });
    });
    Functions.registerPass([] {
      TargetLibraryInfoImpl None{Triple()};
      None.disableAllFunctions();
      return TargetLibraryAnalysis(None);
    });
    Functions.registerPass([] { return SpacesApart(); });
    Functions.registerPass([] {
      AAManager Aliases;
      Aliases.registerFunctionAnalysis<SpacesApart>();
      Aliases.registerFunctionAnalysis<BasicAA>();
      return Aliases;
    });
    Builder.registerModuleAnalyses(Modules);
    Builder.registerCGSCCAnalyses(Cycles);
    Builder.registerFunctionAnalyses(Functions);
    Builder.registerLoopAnalyses(Loops);
    Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);
    Callbacks.registerShouldRunOptionalPassCallback([this](StringRef, const Any &Unit) {
      if (const auto *Subject = any_cast<const Loop *>(&Unit))
        for (const BasicBlock *Block : (*Subject)->blocks())
          Spent += Block->size();
      else
        Spent += this->Code.getInstructionCount();
      return Spent <= MostWork;
    });
  }

  void run(const char *Pipeline) {
    FunctionPassManager Passes;
    cantFail(Builder.parsePassPipeline(Passes, Pipeline));
    Passes.run(Code, Functions);
    if (Spent > MostWork)
      throw kernlint::Error("it is too large to optimise");
  }

  /// Only to save multiplications. The pass leaves alone the addresses and sums that cost nothing.
  void reduceStrength() {
    const SaveAndRestore Hidden(FreeSums, SlsrChainsSums);
    run("slsr");
  }

  LoopInfo &loops() { return Functions.getResult<LoopAnalysis>(Code); }

  /// The clone never runs, so it needs no second loop for the trips that are left over. Returns the
  /// unrolling if the trip count is open, and otherwise 1.
  unsigned unrollInPart(Loop &Subject) {
    ScalarEvolution &Evolution = Functions.getResult<ScalarEvolutionAnalysis>(Code);
    const unsigned Count = unrollingOf(Subject, Evolution);
    const bool Open = Evolution.getSmallConstantTripCount(&Subject) == 0;
    if (Count < 2 ||
        UnrollLoop(&Subject, {.Count = Count, .Force = true}, &loops(), &Evolution,
                   &Functions.getResult<DominatorTreeAnalysis>(Code),
                   &Functions.getResult<AssumptionAnalysis>(Code),
                   &Functions.getResult<TargetIRAnalysis>(Code),
                   &Functions.getResult<OptimizationRemarkEmitterAnalysis>(Code),
                   /*PreserveLCSSA=*/true) != LoopUnrollResult::PartiallyUnrolled ||
        !Subject.isLoopExiting(Subject.getLoopLatch()))
      return 1;
    for (BasicBlock *Block : Subject.blocks())
      if (auto *Exit = dyn_cast<BranchInst>(Block->getTerminator());
          Exit && Block != Subject.getLoopLatch() && Subject.isLoopExiting(Block))
        Exit->setCondition(
            ConstantInt::getBool(Code.getContext(), Subject.contains(Exit->getSuccessor(0))));
    Evolution.forgetLoop(&Subject);
    return Open ? Count : 1;
  }

  void forgetAnalyses() { Functions.invalidate(Code, PreservedAnalyses::none()); }

private:
  Function &Code;
  uint64_t Spent = 0;
  bool FreeSums = false;
  PassInstrumentationCallbacks Callbacks;
  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager Modules;
};

} // namespace

std::vector<unsigned> optimise(Clone &Subject, const Structure &Of, const Profile &Target) {
  std::vector<unsigned> Unrolling(Of.Flow.Loops.size(), 1);
  const OnlyLocalThreading Scope;
  Optimiser Passes(*Subject.Code, Target);
  Passes.run(Simplify);
  // A second round meets the loops whose bounds were in an array, or in an outer loop's counter.
  for (unsigned Round = 0; Round < 2 && !Passes.loops().empty(); ++Round) {
    const unsigned Before = Passes.loops().getLoopsInPreorder().size();
    Passes.run(UnrollWhole);
    Passes.run(Simplify);
    if (Passes.loops().getLoopsInPreorder().size() == Before)
      break;
  }
  Passes.run(Hoist);
  if (Target.Kind != DeviceKind::Fpga) {
    for (Loop *Each : Passes.loops().getLoopsInPreorder())
      if (const Loop *Written = Each->isInnermost() ? Subject.originOf(*Each) : nullptr)
        Unrolling[Of.Flow.indexOf(Written)] = Passes.unrollInPart(*Each);
    Passes.forgetAnalyses();
  }
  Passes.run(SplitAddresses);
  Passes.reduceStrength();
  Passes.run(ShareAddresses);
  if (Target.MergesAccesses)
    Passes.run(Merge);
  Passes.run(Scalarise);
  return Unrolling;
}

} // namespace kernlint
