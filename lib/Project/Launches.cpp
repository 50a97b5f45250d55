#include "kernlint/Project/Launches.h"

#include "Fit.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Snapshot.h"
#include "kernlint/System/Glob.h"

#include <algorithm>

namespace kernlint {
namespace {

using Role = Parameter::Role;

/// Launches for a pattern are defaults, on which those that name the kernel build. A kernel whose
/// launches are all for other variants has none.
std::vector<CountedLaunch> configuredLaunches(const KernelDeclaration &Declared,
                                              const Variant &Built, const LintOptions &Options) {
  const auto Applies = [&](const StatedLaunch &Each) {
    return Each.Variant.empty() || Each.Variant == Built.Name;
  };
  LaunchOptions Defaults;
  for (const StatedLaunch &Each : Options.Launches)
    if (Each.Kernel != Declared.Name && matchesGlob(Each.Kernel, Declared.Name) && Applies(Each))
      Defaults.override(Each.Launch);
  std::vector<CountedLaunch> All;
  bool InOtherVariant = false;
  for (const StatedLaunch &Each : Options.Launches) {
    if (Each.Kernel != Declared.Name)
      continue;
    if (!Applies(Each)) {
      InOtherVariant |= std::ranges::count(Options.Variants, Each.Variant, &Variant::Name) > 0;
      continue;
    }
    const LaunchOptions Own =
        Each.Recorded ? withoutLostArguments(Each.Launch, Declared) : Each.Launch;
    if (const std::string Why = misfit(Own, Declared); !Why.empty())
      throw Error("{}: {}", Each.Origin, Why);
    All.push_back({Defaults});
    All.back().Launch.override(Own);
  }
  return All.empty() && !InOtherVariant ? std::vector<CountedLaunch>{{Defaults}} : All;
}

void checkImage(const Snapshot &Held, const std::string &Name, const LaunchOptions &Launch) {
  const auto Format = Launch.Images.find(Name);
  if (Format == Launch.Images.end() || !Format->second.Order)
    throw Error("--buffer {0}: that is an image, so it needs --image {0}=WxH:CHANNELS:TYPE too",
                Name);
  if (const int64_t Bytes = Format->second.Pixels.count() * *Format->second.PixelBytes;
      std::ssize(Held.Bytes) != Bytes)
    throw Error("--buffer {}: {} holds {} bytes, and the image has {}", Name, Held.Path,
                Held.Bytes.size(), Bytes);
}

void checkBuffer(const Snapshot &Held, const Parameter &Formal) {
  const auto Describe = [](unsigned Bytes, bool Floats) {
    return fmt::format("{}-bit {}", 8 * Bytes, Floats ? "floats" : "integers");
  };
  if (Formal.Memory == Space::Local)
    throw Error("--buffer {}: local memory cannot be loaded", Formal.Name);
  if (Held.NumberBytes && Formal.Pointee)
    if (const std::string Has = Describe(Held.NumberBytes, Held.Floats),
        Takes = Describe(Formal.Pointee->Bytes, Formal.Pointee->Is == Role::Float);
        Has != Takes)
      throw Error("--buffer {}: {} holds {}, and the kernel takes {}", Formal.Name, Held.Path, Has,
                  Takes);
  if (Held.Bytes.size() % Formal.ElementBytes != 0)
    throw Error("--buffer {}: {} is not a whole number of {}-byte elements", Formal.Name, Held.Path,
                Formal.ElementBytes);
}

/// Contents give their buffer its length.
void fitContents(LaunchOptions &Launch, const LaunchOptions &Given,
                 const KernelDeclaration &Declared) {
  for (const Parameter &Formal : Declared.Parameters) {
    const auto Held = Given.Contents.find(Formal.Name);
    if (Held != Given.Contents.end() && Formal.Is == Role::Image)
      checkImage(*Held->second, Formal.Name, Launch);
    if (Held != Given.Contents.end() && Formal.Is == Role::Pointer) {
      checkBuffer(*Held->second, Formal);
      Launch.Formulas.erase("--buffer " + Formal.Name);
      Launch.Buffers[Formal.Name] = std::ssize(Held->second->Bytes) / Formal.ElementBytes;
    }
  }
}

} // namespace

std::optional<RecordedTime> timeOf(const RecordedLaunch &Seen) {
  std::vector<double> Sorted = Seen.Seconds;
  std::ranges::sort(Sorted);
  if (Sorted.empty())
    return std::nullopt;
  // Of two in the middle it takes the lower, since a first run is slow.
  return RecordedTime{
      Seen.Device, {Sorted[(Sorted.size() - 1) / 2], Sorted.front(), Sorted.back(), Sorted.size()}};
}

std::vector<CountedLaunch> launchesOf(const KernelDeclaration &Declared, const Variant &Built,
                                      Directives &Comments, const LintOptions &Options) {
  std::vector<CountedLaunch> All;
  for (const RecordedLaunch &Each : Built.Recorded)
    if (std::optional<LaunchOptions> Launch = appliedTo(Each, Declared, Options.Parts))
      All.push_back({std::move(*Launch), std::max<uint64_t>(Each.Count, 1), timeOf(Each)});
  if (All.empty() && !Options.OnlyRecorded)
    for (LaunchOptions &Each : Comments.launchesOf(Declared))
      All.push_back({std::move(Each)});
  if (All.empty() && !Options.OnlyRecorded)
    All = configuredLaunches(Declared, Built, Options);
  if (!Options.Kernels.empty() && !std::ranges::count(Options.Kernels, Declared.Name))
    return {};
  for (CountedLaunch &Each : All) {
    const LaunchOptions Before = Each.Launch;
    Each.Launch.override(Options.Launch);
    fitContents(Each.Launch, Options.Launch, Declared);
    if (Each.Launch != Before)
      Each.Time.reset();
  }
  return All;
}

} // namespace kernlint
