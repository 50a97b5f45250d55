#include "Prepare.h"

#include "kernlint/Frontend/Calls.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <algorithm>
#include <deque>

namespace kernlint {
namespace {

using namespace llvm;

// Sizes count unoptimised instructions, about three for each that survives promotion. Without a
// budget, one password-cracking kernel grows to millions.
constexpr size_t KernelBudget = 60000;
constexpr size_t ArithmeticBudget = 12000;
constexpr size_t SmallHelper = 600;

struct Summary {
  size_t OwnSize = 0;
  /// With everything that it calls.
  size_t Size = 0;
  /// It touches ids, shared memory or barriers.
  bool Visible = false;
  /// It has loops or doubles, which rules look into.
  bool Costly = false;
  bool Recursive = false;
};

bool isShared(const Value *Operand) {
  if (!Operand->getType()->isPointerTy())
    return false;
  const unsigned Where = Operand->getType()->getPointerAddressSpace();
  // Constant tables are read by pure arithmetic; constant buffers arrive as arguments.
  return Where == GlobalSpace || Where == LocalSpace ||
         (Where == ConstantSpace && !isa<GlobalVariable>(getUnderlyingObject(Operand)));
}

class Inliner {
public:
  explicit Inliner(function_ref<void(Function &)> Ready) : Ready(Ready) {}

  void run(Function &Kernel) {
    for (Instruction &Next : instructions(Kernel))
      if (auto *Call = dyn_cast<CallBase>(&Next))
        enqueue(*Call);
    size_t Grown = 0;
    while (!Visible.empty() || !Arithmetic.empty()) {
      const bool Needed = !Visible.empty();
      std::deque<CallBase *> &Queue = Needed ? Visible : Arithmetic;
      CallBase *Call = Queue.front();
      Queue.pop_front();
      Function &Callee = *Call->getCalledFunction();
      const size_t Size = summarise(Callee).OwnSize;
      if (Grown + Size > (Needed ? KernelBudget : ArithmeticBudget))
        continue;
      Grown += Size;
      Ready(Callee);
      InlineFunctionInfo Inlined;
      InlineFunction(*Call, Inlined, false, nullptr, /*InsertLifetime=*/false);
      for (CallBase *Inner : Inlined.InlinedCallSites)
        enqueue(*Inner);
    }
  }

private:
  void enqueue(CallBase &Call) {
    const Function *Callee = Call.getCalledFunction();
    if (!Callee || Callee->isDeclaration())
      return;
    const Summary Known = summarise(*Callee);
    if (Known.Recursive)
      return;
    const bool GetsSharedPointer = any_of(Call.args(), [](const Value *Argument) {
      return Argument->getType()->isPointerTy() && isShared(getUnderlyingObject(Argument));
    });
    if (Known.Visible || GetsSharedPointer)
      Visible.push_back(&Call);
    else if (Known.Size <= (Known.Costly ? 4 * SmallHelper : SmallHelper))
      Arithmetic.push_back(&Call);
  }

  Summary summarise(const Function &Code) {
    const auto [Entry, New] = Summaries.try_emplace(&Code, Summary{.Recursive = true});
    if (!New)
      return Entry->second;
    Summary Result;
    for (const Instruction &Next : instructions(Code)) {
      ++Result.OwnSize;
      Result.Costly |= Next.getType()->isDoubleTy() || Next.hasMetadata(LLVMContext::MD_loop);
      if (const Value *Pointer = getLoadStorePointerOperand(&Next))
        Result.Visible |= isShared(Pointer);
      else if (const auto *Call = dyn_cast<CallBase>(&Next))
        addCall(Result, *Call);
    }
    Result.Size += Result.OwnSize;
    return Summaries[&Code] = Result;
  }

  void addCall(Summary &Result, const CallBase &Call) {
    const Builtin Called = classify(Call);
    if (Called.Is == Builtin::Kind::Helper) {
      const Summary Inner = summarise(*Call.getCalledFunction());
      Result.Size = std::min(Result.Size + Inner.Size, KernelBudget);
      Result.Visible |= Inner.Visible;
      Result.Costly |= Inner.Costly;
      Result.Recursive |= Inner.Recursive;
    } else if (Called.Is == Builtin::Kind::Pure) {
      Result.Visible |= any_of(Call.args(), isShared);
    } else if (Called.Is != Builtin::Kind::Inert && Call.getCalledFunction()) {
      Result.Visible = true;
    }
  }

  function_ref<void(Function &)> Ready;
  DenseMap<const Function *, Summary> Summaries;
  std::deque<CallBase *> Visible;
  std::deque<CallBase *> Arithmetic;
};

} // namespace

void inlineHelpers(ArrayRef<Function *> Kernels, function_ref<void(Function &)> Ready) {
  Inliner Worker(Ready);
  for (Function *Kernel : Kernels)
    Worker.run(*Kernel);
}

} // namespace kernlint
