// Each of these carries out one kind of plan.
#pragma once

#include "Editor.h"

namespace kernlint {

Fix padRows(Editor &Source, const FixPlan &Plan);
Fix addFence(Editor &Source, const FixPlan &Plan);
Fix insertBarrier(Editor &Source, const FixPlan &Plan);
Fix removeBarrier(Editor &Source, const FixPlan &Plan);
Fix makeConstantsFloat(Editor &Source, const FixPlan &Plan);
Fix useVectorPointers(Editor &Source, const FixPlan &Plan);
Fix widenAccesses(Editor &Source, const FixPlan &Plan);
Fix swapDimensions(Editor &Source, const FixPlan &Plan);
Fix strideOverGrid(Editor &Source, const FixPlan &Plan);
Fix coarsen(Editor &Source, const FixPlan &Plan);
Fix requireLocalSize(Editor &Source, const FixPlan &Plan);
Fix addFpgaSimd(Editor &Source, const FixPlan &Plan);
Fix typeLiteral(Editor &Source, const FixPlan &Plan);
Fix compareMask(Editor &Source, const FixPlan &Plan);
Fix signValue(Editor &Source, const FixPlan &Plan);
Fix holdSumInRegister(Editor &Source, const FixPlan &Plan);

} // namespace kernlint
