// What a kernel needs of a device, and what a trace can stand in for.
#include "Needs.h"

#include "kernlint/Core/Error.h"

#include <algorithm>

namespace kernlint {
namespace {

using StandIn = Need::StandIn;

bool has(const DeviceInfo &Device, const Need &Wanted) {
  return std::ranges::any_of(Wanted.AnyOf,
                             [&](const std::string &Name) { return Device.has(Name); });
}

bool isPocl(const DeviceInfo &Device) { return Device.Platform.starts_with("Portable Computing"); }

/// NVIDIA's compiler has the type, though it does not announce it.
bool canTraceHalves(const DeviceInfo &Device) {
  return isPocl(Device) || Device.Platform.starts_with("NVIDIA");
}

[[noreturn]] void refuse(const Need &Wanted, const DeviceInfo &Device, const char *Advice = "") {
  if (Wanted.AnyOf.empty())
    throw Error("it uses {}, which a trace cannot follow", Wanted.What);
  throw Error("it uses {}, which {} lacks{}", Wanted.What, Device.Name, Advice);
}

} // namespace

void requireFeatures(const Instrumented &Code, const DeviceInfo &Device) {
  for (const Need &Each : Code.Needs)
    if (!has(Device, Each))
      refuse(Each, Device);
}

Sharing chooseSharing(const Instrumented &Code, const DeviceInfo &Device, const Launch &Run,
                      const SubGroupExchanges &Exchanges) {
  const bool AllCome = Exchanges.WholeGroup || Run.Local.count() <= Run.SubGroup;
  Sharing Chosen = Exchanges.Steer ? Sharing::InLocal : Sharing::Never;
  for (const Need &Each : Code.Needs) {
    if (Each.Instead == StandIn::Halves && !has(Device, Each) && !canTraceHalves(Device))
      refuse(Each, Device, "; PoCL would do, from version 3.1 with LLVM 15");
    const bool StandsIn = Each.Instead == StandIn::Exchanges    ? !Exchanges.Steer || AllCome
                          : Each.Instead == StandIn::Identities ? !Exchanges.Steer
                                                                : Each.Instead != StandIn::None;
    const bool OfSubGroups = std::ranges::count(Each.AnyOf, "cl_khr_subgroups") > 0;
    // PoCL's sub-groups wait for one another, and go wrong where they take different paths.
    if (!StandsIn && OfSubGroups && !AllCome && (isPocl(Device) || !has(Device, Each)))
      throw Error("its sub-groups may take different paths, and steer by what their work-items "
                  "exchange; a GPU with sub-groups would do");
    if (!StandsIn && !has(Device, Each))
      refuse(Each, Device,
             OfSubGroups
                 ? ", in a way that a trace cannot stand in for; PoCL 7.1 would do, such as "
                   "conda-forge's pocl-cpu"
                 : "; a GPU that has it would do");
    Chosen = !StandsIn && OfSubGroups ? Sharing::Device : Chosen;
  }
  return Chosen;
}

std::string standInOptions(const Runnable &Subject, const Launch &Run, const TracePlan &Plan) {
  const DeviceInfo &Device = Subject.Device;
  std::string Options = isPocl(Device) && !Device.has("cl_khr_fp16") ? " -DKL_NO_HALF" : "";
  if (std::ranges::all_of(Subject.Code.Needs,
                          [](const Need &Each) { return Each.Instead == StandIn::Halves; }))
    return Options;
  Options += fmt::format(" -DKL_ITEMS={} -DKL_WIDTH={} -DKL_SHARING={}", Run.Local.count(),
                         Run.SubGroup, static_cast<int>(Plan.Shares));
  // A whole launch is guarded for the plain kernel's sake, and so runs as that will.
  if (Plan.Shares == Sharing::Device && !Plan.Groups.empty() && isPocl(Device))
    Options += " -DKL_SET_WIDTH";
  return Options;
}

} // namespace kernlint
