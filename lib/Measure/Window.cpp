#include "Parts.h"

#include "kernlint/Kernel/Ranges.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Module.h"

#include <cmath>

namespace kernlint {

std::optional<int64_t> windowOf(const AccessSite &Site, const Observed &In) {
  const Inventory &Sites = In.Model.Sites;
  const std::optional<int64_t> Whole = describeBuffer(Sites.Objects[Site.Object], In.Options).Bytes;
  using namespace llvm;
  const DataLayout &Layout = Site.At->getModule()->getDataLayout();
  double Bytes = Site.Shape.bytes();
  const Value *Pointer = Site.Pointer->stripPointerCasts();
  while (const auto *Element = dyn_cast<GEPOperator>(Pointer)) {
    for (auto Index = gep_type_begin(Element); Index != gep_type_end(Element); ++Index) {
      if (Index.isStruct())
        continue;
      const ConstantRange Range = rangeOf(*Index.getOperand());
      // No index of a sound kernel is negative, though a signed remainder may be.
      Bytes += (Range.getSignedMax().signedRoundToDouble() -
                std::max(0.0, Range.getSignedMin().signedRoundToDouble())) *
               static_cast<double>(Index.getSequentialElementStride(Layout));
    }
    Pointer = Element->getPointerOperand()->stripPointerCasts();
  }
  const bool Known = !Site.Index && Sites.objectAt(Pointer) != UnknownObject && Bytes > 0;
  return Known && Bytes < static_cast<double>(Whole.value_or(INT32_MAX)) ? std::llround(Bytes)
                                                                         : Whole;
}

} // namespace kernlint
