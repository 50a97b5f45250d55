#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

void judgeVendorsOwn(Check &C, const FeatureUse &Use) {
  const bool Assembly = Use.Feature == "inline assembly";
  const auto Defines = [&](const std::string &Name) {
    return std::ranges::any_of(C.Target.Macros, [&](const std::string &Each) {
      return Each.substr(0, Each.find('=')) == Name;
    });
  };
  if (Assembly ? Defines("__NV_CL_C_VERSION") || Defines("__AMD__") : Defines(Use.Feature))
    return;
  const std::string Help =
      Assembly
          ? "put it under the vendor's macro, with OpenCL C for the others"
          : fmt::format("put it under '#ifdef {}', with another way for the others", Use.Feature);
  const std::string What = Assembly ? Use.Feature : inQuotes(Use.Where.Text);
  // A target that names no vendor may stand for the one that the author has.
  if (std::ranges::all_of(C.Target.Macros,
                          [](const std::string &Each) { return Each.starts_with('!'); }))
    C.remark(Use.Where, fmt::format("only some vendors' compilers accept {}", What)).help(Help);
  else
    C.defect(Use.Where, {},
             fmt::format("the compiler for {} does not accept {}", C.Target.Name, What))
        .aboutTarget()
        .help(Help)
        .Level = Severity::Warning;
}

void judge(Check &C) {
  for (const Site &Call : C.Kernel.NarrowedDoubles)
    C.defect(Call, {},
             inQuotes(Call.Text) + " passes a double to a function that takes only floats")
        .note("some compilers narrow it, and others refuse the call as ambiguous")
        .help("call the function without 'native_' or 'half_', or cast the argument to float")
        .Level = Severity::Warning;
  for (const FeatureUse &Use : C.Kernel.Features) {
    if (Use.VendorsOwn) {
      judgeVendorsOwn(C, Use);
    } else if (C.Target.lacks(Use.Feature)) {
      const OptionalFeature &Lacked =
          *std::ranges::find(optionalFeatures(), Use.Feature, &OptionalFeature::Name);
      C.defect(Use.Where, {},
               fmt::format("{} uses {}, which {} lacks", inQuotes(Use.Where.Text), Use.Feature,
                           C.Target.Name))
          .aboutTarget()
          .help(Lacked.Macros.empty()
                    ? "build the file as OpenCL C 1.2 for this target"
                    : fmt::format("put it under '#ifdef {}', with another way for the others",
                                  Lacked.Macros.front()));
    }
  }
}

} // namespace

extern const RuleDefinition NonPortable{
    RuleGroup::Portability, RuleDefinition::Runs::Always, judge,
    "no run can show what the target's compiler refuses, since the device at hand has its own"};

} // namespace kernlint
