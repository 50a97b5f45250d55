// Fixes that give a kernel an attribute.
#include "Makers.h"

namespace kernlint {

Fix requireLocalSize(Editor &Source, const FixPlan &Plan) {
  require(!Source.Facts.Declared.RequiredLocal && !Source.hasOtherUsers());
  Source.before(
      Source.Kernel.getReturnTypeSourceRange(),
      fmt::format("__attribute__((reqd_work_group_size({}))) ", fmt::join(Plan.Local.Size, ", ")));
  return Source.unsafe(fmt::format("require groups of {}", toString(Plan.Local)),
                       "the host must launch groups of exactly that size", {.Local = Plan.Local});
}

Fix addFpgaSimd(Editor &Source, const FixPlan &Plan) {
  constexpr int64_t UsualGroup = 64;
  const KernelFacts &Facts = Source.Facts;
  const Extent Local = Facts.Run.localIsFixed() || Facts.BoundToLocalSize
                           ? Facts.Run.Local
                           : Extent{{UsualGroup, 1, 1}, Facts.Run.Local.Dimensions};
  require(Local[0] % Plan.Amount == 0 && Facts.Run.Global[0] % Local[0] == 0 &&
          !Facts.Declared.SimdWorkItems && !Source.hasOtherUsers());
  const std::string Size = Facts.Declared.RequiredLocal ? ""
                                                        : fmt::format(", reqd_work_group_size({})",
                                                                      fmt::join(Local.Size, ", "));
  Source.before(Source.Kernel.getReturnTypeSourceRange(),
                fmt::format("__attribute__((num_simd_work_items({}){})) ", Plan.Amount, Size));
  return Source.unsafe(fmt::format("run {} work-items side by side", Plan.Amount),
                       Size.empty()
                           ? "the kernel takes more of the FPGA's area"
                           : fmt::format("the host must launch groups of {}", toString(Local)),
                       {.Local = Local});
}

} // namespace kernlint
