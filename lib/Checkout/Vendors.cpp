#include "kernlint/Checkout/Checkout.h"

#include "kernlint/Host/Tokens.h"
#include "kernlint/System/Files.h"

#include <algorithm>

namespace kernlint {
namespace {

/// How names start that only one vendor's compiler knows. The first row that fits decides.
constexpr std::pair<std::string_view, std::string_view> Signs[] = {
    {"cl_intel_channels", "intel-fpga"},
    {"cl_altera_", "intel-fpga"},
    {"INTELFPGA_CL", "intel-fpga"},
    {"ALTERA_CL", "intel-fpga"},
    {"num_simd_work_items", "intel-fpga"},
    {"num_compute_units", "intel-fpga"},
    {"max_global_work_dim", "intel-fpga"},
    {"cl_intel_", "intel-arc"},
    {"intel_sub_group_", "intel-arc"},
    {"intel_reqd_", "intel-arc"},
    {"cl_qcom_", "adreno"},
    {"qcom_", "adreno"},
    {"cl_arm_", "arm-mali"},
    {"arm_dot", "arm-mali"},
    {"cl_amd_", "amd-rdna"},
    {"amd_", "amd-rdna"},
    {"__builtin_amdgcn_", "amd-rdna"},
    {"cl_nv_", "nvidia-ada"},
    {"__NV_CL_", "nvidia-ada"},
};

} // namespace

std::optional<TargetHint> targetPointedTo(const std::vector<std::string> &KernelFiles) {
  std::map<std::string_view, TargetHint> ByTarget;
  for (const std::string &Path : KernelFiles) {
    const std::string Text = readIfAble(Path).value_or("");
    // Words are cut from the text, and not from its tokens, since a host has them in strings.
    std::map<std::string_view, std::string_view> Used;
    for (const std::string_view Word : wordsIn(Text)) {
      const auto *Sign =
          std::ranges::find_if(Signs, [&](auto &Each) { return Word.starts_with(Each.first); });
      // Portable code tests for these too.
      if (Sign != std::end(Signs) && !Word.ends_with("_fp64") && !Word.ends_with("_printf"))
        Used.try_emplace(Sign->second, Word);
    }
    for (const auto &[Target, Word] : Used)
      ++ByTarget.try_emplace(Target, TargetHint{std::string(Target), std::string(Word), Path})
            .first->second.Files;
  }
  std::vector<TargetHint> Ranked;
  Ranked.reserve(ByTarget.size());
  for (auto &Entry : ByTarget)
    Ranked.push_back(std::move(Entry.second));
  std::ranges::sort(Ranked, std::greater(), &TargetHint::Files);
  if (Ranked.empty() || 4 * Ranked[0].Files < KernelFiles.size() ||
      (Ranked.size() > 1 && Ranked[1].Files == Ranked[0].Files))
    return std::nullopt;
  return Ranked[0];
}

} // namespace kernlint
