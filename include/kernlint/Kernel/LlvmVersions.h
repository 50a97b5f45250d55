// What differs between the versions of LLVM that kernlint builds with, for the layers that read IR.
#pragma once

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#if LLVM_VERSION_MAJOR >= 21
#include "llvm/Support/KnownFPClass.h"
#endif

namespace kernlint {

/// What `GEPOperator::collectOffset` fills.
#if LLVM_VERSION_MAJOR >= 20
using ScaledIndices = llvm::SmallMapVector<llvm::Value *, llvm::APInt, 4>;
#else
using ScaledIndices = llvm::MapVector<llvm::Value *, llvm::APInt>;
#endif

template <typename Hooks> llvm::TargetTransformInfo targetInfoFrom(Hooks Own) {
#if LLVM_VERSION_MAJOR >= 21
  return llvm::TargetTransformInfo(std::make_unique<Hooks>(std::move(Own)));
#else
  return llvm::TargetTransformInfo(std::move(Own));
#endif
}

/// Whether "slsr" also works out addresses and plain sums from earlier ones. That holds fewer
/// registers than NVIDIA's compiler does.
inline constexpr bool SlsrChainsSums = LLVM_VERSION_MAJOR >= 22;

/// Newer versions also thread a jump through a block whose values are used outside it, which copies
/// it into paths that run unequally often. They do not while this lives.
class OnlyLocalThreading {
public:
  OnlyLocalThreading() {
    if (Limit)
      *Limit = 0;
  }
  OnlyLocalThreading(const OnlyLocalThreading &) = delete;
  ~OnlyLocalThreading() {
    if (Limit)
      Limit->reset();
  }

private:
  llvm::cl::opt<unsigned> *Limit = static_cast<llvm::cl::opt<unsigned> *>(
      llvm::cl::getRegisteredOptions().lookup("max-jump-threading-live-blocks"));
};

/// The base of hooks that define `isSourceOfDivergence` and `isAlwaysUniform`.
#if LLVM_VERSION_MAJOR >= 22
template <typename Hooks>
class DivergenceHooks : public llvm::TargetTransformInfoImplCRTPBase<Hooks> {
public:
  using llvm::TargetTransformInfoImplCRTPBase<Hooks>::TargetTransformInfoImplCRTPBase;

  llvm::InstructionUniformity getInstructionUniformity(const llvm::Value *Subject) const override {
    const auto &Own = static_cast<const Hooks &>(*this);
    return Own.isSourceOfDivergence(Subject) ? llvm::InstructionUniformity::NeverUniform
           : Own.isAlwaysUniform(Subject)    ? llvm::InstructionUniformity::AlwaysUniform
                                             : llvm::InstructionUniformity::Default;
  }
};
#else
template <typename Hooks> using DivergenceHooks = llvm::TargetTransformInfoImplCRTPBase<Hooks>;
#endif

} // namespace kernlint
