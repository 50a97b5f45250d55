#include "State.h"

#include "kernlint/Host/Launches.h"
#include "kernlint/System/Files.h"

#include <algorithm>
#include <climits>

namespace kernlint {

std::vector<ProposedLaunch> Checkout::launchesOf(const KernelDeclaration &Kernel) {
  std::vector<ProposedLaunch> Found;
  unsigned Farthest = UINT_MAX;
  for (Tree::File &Each : Self->tree().Sources) {
    if (Each.Distance > Farthest)
      break;
    const std::string_view Text =
        Each.Is == FileKind::OpenCl ? std::string_view() : Self->tree().textOf(Each);
    if (findWord(Text, Each.Is == FileKind::Python ? Kernel.Name : '"' + Kernel.Name + '"') ==
        Text.npos)
      continue;
    for (const HostLaunch &Seen : launchesIn(Self->valuesOf(Each), Kernel.Name)) {
      Farthest = Each.Distance;
      LaunchOptions Launch{.Global = Seen.Global, .Local = Seen.Local};
      for (const auto &[Position, Value] : Seen.Arguments) {
        using enum Parameter::Role;
        const Parameter *Formal =
            Position < Kernel.Parameters.size() ? &Kernel.Parameters[Position] : nullptr;
        const bool Whole = Value.find_first_of(".e") == Value.npos;
        if (Formal && Formal->Components == 1 &&
            (Formal->Is == Float ||
             (Whole && (Formal->Is == Signed || (Formal->Is == Unsigned && Value[0] != '-')))))
          Launch.Arguments[Formal->Name] = Value;
      }
      const auto Same = [&](const ProposedLaunch &Other) {
        return Other.Launch.Global == Launch.Global && Other.Launch.Local == Launch.Local &&
               Other.Launch.Arguments == Launch.Arguments;
      };
      if ((Launch.Global || Launch.Local || !Launch.Arguments.empty()) &&
          std::ranges::none_of(Found, Same))
        Found.push_back({std::move(Launch), shortPath(Each.Path), Seen.Line});
    }
  }
  return Found;
}

std::optional<std::string> Checkout::hostAskingFor(const std::string &Extension) {
  for (Tree::File &Each : Self->tree().Sources)
    if (Each.Is != FileKind::OpenCl && std::ranges::any_of(std::array{'"', '\''}, [&](char Quote) {
          return has(Self->tree().textOf(Each), Quote + Extension + Quote);
        }))
      return shortPath(Each.Path);
  return std::nullopt;
}

} // namespace kernlint
