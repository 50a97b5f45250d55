#include "kernlint/Rewrite/Rewrite.h"

#include "Editor.h"

namespace kernlint {

FixMaker::FixMaker(const Program &Compiled, const SourceFile &File)
    : Compiled(Compiled), File(File) {}
FixMaker::~FixMaker() = default;

void FixMaker::offer(std::vector<Finding> &Findings, const KernelFacts &Facts) {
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
      {SignValue, signValue}};
  // Nothing is proved about code whose meaning was guessed, or that the analysis did not follow.
  if (!Compiled.alternatives().empty() || Compiled.options().FakesFunctions)
    return;
  for (Finding &Each : Findings) {
    try {
      require(Each.Plan.Is != None);
      if (!Builds)
        Builds = std::make_unique<OtherBuilds>(Compiled.parsed());
      Editor Source(Compiled.parsed(), File, Facts, *Builds);
      Each.Remedy = Makers.at(Each.Plan.Is)(Source, Each.Plan);
    } catch (const Unfixable &) {
      Each.Remedy.reset();
    }
  }
}

} // namespace kernlint
