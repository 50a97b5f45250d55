#include "kernlint/Rules/Check.h"

namespace kernlint {
namespace {

struct Wording {
  const char *Fault;
  const char *Help;
};

/// In the order of `BadSampler::Fault`.
constexpr Wording Wordings[] = {
    {"reads integers through a linear filter", "use CLK_FILTER_NEAREST, or read floats"},
    {"gives integer coordinates to a linear filter",
     "use CLK_FILTER_NEAREST, or float coordinates"},
    {"gives integer coordinates to a sampler that takes normalized ones",
     "use CLK_NORMALIZED_COORDS_FALSE"},
    {"gives pixel numbers to a sampler that takes normalized coordinates",
     "use CLK_NORMALIZED_COORDS_FALSE, or divide by the image's size"},
    {"uses a repeating mode without normalized coordinates",
     "use normalized coordinates, or a clamping mode"}};

void judge(Check &C) {
  std::map<BadSampler::Fault, std::vector<const Site *>> ByFault;
  for (const BadSampler &Each : C.Kernel.BadSamplers)
    ByFault[Each.Why].push_back(&C.Kernel.Accesses[Each.Access].Where);
  for (const auto &[Why, Reads] : ByFault) {
    const Wording &Said = Wordings[static_cast<size_t>(Why)];
    Finding &Found = C.defect(*Reads.front(), {},
                              fmt::format("{} {}", inQuotes(Reads.front()->Text), Said.Fault));
    Found
        .note(Why == BadSampler::Fault::NormalizesPixels
                  ? "from work-item 1 on, the coordinate is 1 or more, which is past the image"
                  : "the specification leaves the result undefined")
        .help(Said.Help);
    for (const Site *Each : Reads)
      alsoAt(Found, *Each, "so does this read");
  }
}

} // namespace

extern const RuleDefinition SamplerMismatch{
    RuleGroup::Correctness, RuleDefinition::Runs::Always, judge,
    "the result is undefined, so whatever one device gives proves nothing"};

} // namespace kernlint
