#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Hosts pass parts of one buffer, which the kernel keeps apart.
bool meet(const Buffer &One, const Buffer &Other, int64_t Shift) {
  return One.Lowest < Other.Reached + Shift && Other.Lowest < One.Reached - Shift;
}

void judge(Check &C) {
  const KernelFacts &Kernel = C.Kernel;
  const auto Does = [&](unsigned Array, bool Writes) {
    return std::ranges::any_of(Kernel.Work.Accesses, [&](const AccessWork &Each) {
      return Each.Buffer == Array && Each.Issued.Requests > 0 &&
             (!Writes || Each.Kind != AccessKind::Load);
    });
  };
  for (const auto &[First, Second, Shift] : Kernel.Aliases) {
    if (!meet(Kernel.Buffers[First], Kernel.Buffers[Second], Shift))
      continue;
    // Arrays that are only read may overlap.
    if (!(Does(First, true) && Does(Second, false)) && !(Does(Second, true) && Does(First, false)))
      continue;
    const std::string &One = Kernel.Buffers[First].Name;
    const std::string &Other = Kernel.Buffers[Second].Name;
    const auto Promised =
        std::ranges::find_if(Kernel.Declared.Parameters, [&](const Parameter &Each) {
          return Each.Restrict && (Each.Name == One || Each.Name == Other);
        });
    if (Promised != Kernel.Declared.Parameters.end())
      C.defect({Promised->Range, Promised->Name}, {},
               fmt::format("'{}' is restrict, and was given the same buffer as '{}'",
                           Promised->Name, Promised->Name == One ? Other : One))
          .note("one of the two is written, so the compiler may reorder accesses that depend on "
                "each other")
          .help("drop 'restrict', or pass two buffers");
  }
}

} // namespace

extern const RuleDefinition AliasedRestrict{
    RuleGroup::Correctness, RuleDefinition::Runs::Always, judge,
    "no run can add to the recording, which shows the two arguments"};

} // namespace kernlint
