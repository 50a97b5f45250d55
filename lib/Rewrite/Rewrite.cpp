#include "kernlint/Rewrite/Rewrite.h"

#include "Makers.h"

namespace kernlint {

FixMaker::FixMaker(const Program &Compiled, const SourceFile &File)
    : Compiled(Compiled), File(File) {}
FixMaker::~FixMaker() = default;

std::optional<Fix> FixMaker::make(const FixPlan &Plan, const KernelFacts &Facts) {
  using enum FixPlan::Kind;
  static const std::map<FixPlan::Kind, Fix (*)(Editor &, const FixPlan &)> Makers = {
      {PadRows, padRows},
      {AddLocalFence, addFence},
      {AddGlobalFence, addFence},
      {LocalBarrier, insertBarrier},
      {GlobalBarrier, insertBarrier},
      {RemoveBarrier, removeBarrier},
      {FloatConstants, makeConstantsFloat},
      {VectorPointers, useVectorPointers},
      {WidenAccesses, widenAccesses},
      {SwapDimensions, swapDimensions},
      {GridStride, strideOverGrid},
      {Coarsen, coarsen},
      {FpgaSimd, addFpgaSimd},
      {RequireLocal, requireLocalSize},
      {TypeLiteral, typeLiteral},
      {CompareMask, compareMask},
      {SignValue, signValue},
      {RegisterSum, holdSumInRegister}};
  // Nothing is proved about code whose meaning was guessed, or that the analysis did not follow.
  if (Plan.Is == None || !Compiled.alternatives().empty() || Compiled.options().FakesFunctions)
    return std::nullopt;
  try {
    Editor Source(Compiled.parsed(), File, Facts, Builds);
    return Makers.at(Plan.Is)(Source, Plan);
  } catch (const Unfixable &) {
    return std::nullopt;
  }
}

} // namespace kernlint
