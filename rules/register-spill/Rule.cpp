#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

/// An estimate of registers may be off by this share, so a smaller excess may be none.
constexpr double UsualError = 0.25;

void judge(Check &C) {
  const auto &[Registers, SpillBytes] = C.Now.Allocated;
  const std::optional<CompiledKernel> &Told = C.Kernel.FromVendor;
  const bool Certain = Told && Told->SpillBytes;
  if (SpillBytes == 0 || (!Certain && !C.Kernel.Optimised))
    return;
  Price Worth = C.price(C.gain(cure::avoidSpills()));
  Worth.OnlyModelled = !Certain;
  Worth.Doubtful = !Certain && SpillBytes < UsualError * Registers * RegisterWordBytes;
  Finding &Found = C.cost(C.whole(), Worth,
                          fmt::format("'{}' needs more registers than {} has for a work-item",
                                      C.Kernel.Declared.Name, C.Target.Name));
  Found.note(
      Certain ? fmt::format("its compiler ({}) spills {} to memory", Told->By, byteSize(SpillBytes))
              : fmt::format("its live values are estimated to exceed {} by {}",
                            counted(Registers, "register"), byteSize(SpillBytes)));
  const bool GroupLimits =
      mostRegisters(C.Kernel.Work.GroupSize, C.Target) < mostRegisters(1, C.Target);
  Found.help(fmt::format(
      "keep fewer values at once, with a smaller tile for each work-item or less unrolling{}",
      GroupLimits ? "; smaller groups also leave each more registers" : ""));
}

} // namespace

extern const RuleDefinition RegisterSpill{
    RuleGroup::Performance, RuleDefinition::Runs::WithWarps, judge,
    "no run can show which values a compiler keeps in registers"};

} // namespace kernlint
