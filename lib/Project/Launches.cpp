#include "kernlint/Project/Launches.h"

#include "kernlint/Core/Error.h"
#include "kernlint/System/Glob.h"

namespace kernlint {
namespace {

/// Launches for a pattern are defaults, on which those that name the kernel build.
std::vector<CountedLaunch> configuredLaunches(const KernelDeclaration &Declared,
                                              const LintOptions &Options) {
  LaunchOptions Defaults;
  for (const StatedLaunch &Each : Options.Launches)
    if (Each.Kernel != Declared.Name && matchesGlob(Each.Kernel, Declared.Name))
      Defaults.override(Each.Launch);
  std::vector<CountedLaunch> All;
  for (const StatedLaunch &Each : Options.Launches) {
    if (Each.Kernel != Declared.Name)
      continue;
    if (const std::string Why = misfit(Each.Launch, Declared); !Why.empty())
      throw Error("{}: {}", Each.Origin, Why);
    All.push_back({Defaults});
    All.back().Launch.override(Each.Launch);
  }
  return All.empty() ? std::vector<CountedLaunch>{{Defaults}} : All;
}

} // namespace

std::vector<CountedLaunch> launchesOf(const KernelDeclaration &Declared, const Variant &Built,
                                      Directives &Comments, const LintOptions &Options) {
  std::vector<CountedLaunch> All;
  for (const RecordedLaunch &Each : Built.Recorded)
    if (std::optional<LaunchOptions> Launch = appliedTo(Each, Declared))
      All.push_back({std::move(*Launch), std::max<uint64_t>(Each.Count, 1)});
  if (All.empty() && !Options.OnlyRecorded)
    for (LaunchOptions &Each : Comments.launchesOf(Declared))
      All.push_back({std::move(Each)});
  if (All.empty() && !Options.OnlyRecorded)
    All = configuredLaunches(Declared, Options);
  for (CountedLaunch &Each : All)
    Each.Launch.override(Options.Launch);
  return All;
}

} // namespace kernlint
