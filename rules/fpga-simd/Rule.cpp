#include "kernlint/Rules/Check.h"

#include <algorithm>
#include <bit>

namespace kernlint {
namespace {

constexpr int64_t WidestSimd = 16;

/// Why the compiler would refuse the attribute; empty if it would not.
std::string objection(const KernelFacts &Kernel, int64_t Width) {
  if (Width < 1 || Width > WidestSimd || !std::has_single_bit(static_cast<uint64_t>(Width)))
    return "it must be 2, 4, 8 or 16";
  if (!Kernel.Declared.RequiredLocal)
    return "it needs reqd_work_group_size";
  if ((*Kernel.Declared.RequiredLocal)[0] % Width != 0)
    return fmt::format("it must divide the group's width of {}",
                       (*Kernel.Declared.RequiredLocal)[0]);
  return Kernel.UsesChannels ? "the kernel uses channels" : "";
}

void judge(Check &C) {
  const KernelFacts &Kernel = C.Kernel;
  const auto IdLoop = std::ranges::find_if(Kernel.Loops, &LoopFacts::DependsOnId);
  if (const std::optional<FpgaAttribute> &Simd = Kernel.Declared.SimdWorkItems;
      Simd && Simd->Value != 1) {
    if (const std::string Reason = objection(Kernel, Simd->Value); !Reason.empty()) {
      C.defect({Simd->Range}, {},
               fmt::format("num_simd_work_items({}) is invalid: {}", Simd->Value, Reason));
    } else if (IdLoop != Kernel.Loops.end()) {
      C.cost({Simd->Range},
             C.price(1 / C.gain(cure::widenPipeline(1 / static_cast<double>(Simd->Value)))),
             fmt::format("num_simd_work_items({}) is lost to a loop that depends on the id",
                         Simd->Value))
          .note("work-items leave this loop at different times", IdLoop->Where.Range)
          .help("give the loop a bound that all work-items share, and guard its body");
    }
    return;
  }
  if (Kernel.SingleItem || Kernel.UsesChannels || IdLoop != Kernel.Loops.end() ||
      C.Now.Bound != Limit::Issue)
    return;
  C.cost(C.whole(), C.price(C.gain(cure::widenPipeline(cure::UsualSimd))),
         fmt::format("'{}' has no SIMD, so its pipeline takes one work-item per clock",
                     Kernel.Declared.Name))
      .note(fmt::format("the pipeline needs {}, and memory only {}", duration(C.Now[Limit::Issue]),
                        duration(C.Now[Limit::Memory])))
      .plans(FixPlan::Kind::FpgaSimd, cure::UsualSimd)
      .help(fmt::format("add __attribute__((num_simd_work_items({}))){}", cure::UsualSimd,
                        Kernel.Declared.RequiredLocal ? "" : " and a reqd_work_group_size"));
}

} // namespace

extern const RuleDefinition FpgaSimd{RuleGroup::Performance, RuleDefinition::Runs::OnFpga, judge,
                                     "no run can show it, short of building the FPGA design"};

} // namespace kernlint
