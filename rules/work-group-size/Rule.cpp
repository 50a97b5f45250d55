#include "kernlint/Rules/Check.h"

#include <algorithm>

namespace kernlint {
namespace {

constexpr double LeastLaneUse = 0.8;

/// Returns whether the group is too large for the target.
bool judgeLimits(Check &C) {
  const Extent &Local = C.Kernel.Run.Local;
  const auto Refuse = [&](const std::string &Limit, const char *Help) {
    C.defect(C.whole(), {},
             fmt::format("groups of {} are more than the {}", toString(Local), Limit))
        .aboutTarget()
        .help(fmt::format("the launch would fail: {}", Help));
    return true;
  };
  const auto Allowed = [&](unsigned Items) {
    return fmt::format("{} work-items that {} allows", Items, C.Target.Name);
  };
  if (Local.count() > C.Target.MaxGroupSize)
    return Refuse(Allowed(C.Target.MaxGroupSize), "use a smaller local size");
  if (const unsigned Most = C.Target.largestGroup(C.Kernel.Declared.RequiredLocal.has_value());
      Local.count() > Most)
    return Refuse(Allowed(Most) + " without reqd_work_group_size",
                  "declare the size with that attribute, or use a smaller one");
  for (unsigned D = 0; D < C.Target.MaxGroupDimensions.size(); ++D)
    if (Local[D] > C.Target.MaxGroupDimensions[D])
      return Refuse(fmt::format("{} in dimension {}", Allowed(C.Target.MaxGroupDimensions[D]), D),
                    "put the long side in another dimension");
  return false;
}

/// Returns whether the launch would be refused.
bool judgeValidity(Check &C) {
  const Launch &Run = C.Kernel.Run;
  const std::optional<Extent> &Required = C.Kernel.Declared.RequiredLocal;
  const std::string Local = toString(Run.Local);
  if (judgeLimits(C))
    return true;
  if (Required && Required->Size != Run.Local.Size) {
    C.defect(C.whole(), {},
             fmt::format("'{}' requires groups of {}, and the launch has {}",
                         C.Kernel.Declared.Name, toString(*Required), Local))
        .help("the launch would fail: make the local size match reqd_work_group_size");
    return true;
  }
  if (!Run.GlobalGiven ||
      (C.Kernel.AllowsNonUniformGroups && !C.Target.lacks("non-uniform groups")))
    return false;
  for (unsigned D = 0; D < 3; ++D) {
    if (Run.Global[D] % Run.Local[D] != 0) {
      Finding &Found = C.defect(C.whole(), {},
                                fmt::format("groups of {} do not divide the global size of {}",
                                            Local, toString(Run.Global)));
      if (C.Kernel.AllowsNonUniformGroups)
        Found.aboutTarget().note(fmt::format("{} has no non-uniform groups", C.Target.Name));
      Found.help(fmt::format(
          "the launch would fail: round dimension {} up to {}, and guard the extra work-items", D,
          Run.groups()[D] * Run.Local[D]));
      return true;
    }
  }
  return false;
}

/// A usual group, as wide as the launch allows.
Extent betterLocal(const Check &C) {
  Extent Local{.Dimensions = C.Kernel.Run.Local.Dimensions};
  for (unsigned D = 0; D < Local.Dimensions; ++D)
    Local.Size[D] =
        std::clamp<int64_t>(C.Target.UsualGroupSize / Local.count(), 1, C.Kernel.Run.Global[D]);
  return Local;
}

void judge(Check &C) {
  const Launch &Run = C.Kernel.Run;
  if (Run.LocalOrigin == LocalSizeOrigin::Inferred || (Run.localIsFixed() && judgeValidity(C)) ||
      C.Target.Kind == DeviceKind::Fpga)
    return;
  const double Size = C.Kernel.Work.GroupSize;
  const double Slots = C.Now.Resident.WarpsPerGroup * C.Target.Lanes;
  if (Size >= LeastLaneUse * Slots || C.Kernel.Work.Groups <= 1)
    return;
  const Extent Better = betterLocal(C);
  const bool ByDriver = Run.LocalOrigin == LocalSizeOrigin::Driver;
  Finding &Found =
      C.cost(C.whole(),
             C.price(C.Kernel.BoundToLocalSize ? C.gain(cure::mergeGroups(Slots / Size))
                                               : C.gainInGroupsOf(Better)),
             fmt::format("groups of {} use {} of every {} lanes", toString(Run.Local), amount(Size),
                         amount(Slots)));
  if (ByDriver)
    Found.note(fmt::format(
        "with no local size the driver must pick a divisor of {}, and there is no better one",
        toString(Run.Global)));
  Found.claims(Claim::Kind::PartialWarps, Size / Slots);
  Found.help(
      ByDriver
          ? fmt::format(
                "pass a local size of {}, round the global size up, and guard the extra work-items",
                toString(Better))
          : fmt::format("use a multiple of {} work-items, such as {}", C.Target.Lanes,
                        toString(Better)));
}

} // namespace

extern const RuleDefinition WorkGroupSize{RuleGroup::Performance, RuleDefinition::Runs::Always,
                                          judge,
                                          "no run can show that the target would refuse a launch, "
                                          "since the device at hand has other limits",
                                          /*FindsRefusals=*/true};

} // namespace kernlint
