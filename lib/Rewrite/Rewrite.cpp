#include "kernlint/Rewrite/Rewrite.h"

#include "Editor.h"

namespace kernlint {

void offerFixes(std::vector<Finding> &Findings, const KernelFacts &Facts, const Program &Compiled,
                const SourceFile &File) {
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
      {RequireLocal, requireLocalSize}};
  // Nothing is proved about code whose meaning was guessed, or that the analysis did not follow.
  if (!Compiled.alternatives().empty() || Compiled.options().FakesFunctions)
    return;
  for (Finding &Each : Findings) {
    try {
      require(Each.Plan.Is != None);
      Editor Source(Compiled.parsed(), File, Facts);
      Each.Remedy = Makers.at(Each.Plan.Is)(Source, Each.Plan);
    } catch (const Unfixable &) {
      Each.Remedy.reset();
    }
  }
}

} // namespace kernlint
