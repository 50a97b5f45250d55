#include "HostChoices.h"

#include "kernlint/Host/Tokens.h"

#include <fmt/format.h>

#include <set>

namespace kernlint {
namespace {

/// Empty if it does not.
std::string howHostCopes(const Finding &Found, const KernelFacts &Facts,
                         const std::set<SourceRange> &Refused, Checkout &Project) {
  if (Found.Claimed.Is == Claim::Kind::DoubleConstant && shouts(Found.Text))
    if (const std::vector<Definition> Said = Project.definitionsOf(Found.Text); !Said.empty())
      return fmt::format("{} gives '{}' a value of its own", Said.front().File, Found.Text);
  for (const FeatureUse &Use : Facts.Features)
    if (Use.VendorsOwn &&
        (Found.Gain ? Refused.contains(Use.Where.Range)
                    : Found.Rule == "non-portable" && Use.Where.Range == Found.Range))
      if (const std::optional<std::string> Host = Project.hostAskingFor(Use.Feature))
        return fmt::format("{} looks for {}, and may build this only where it is", *Host,
                           Use.Feature);
  return "";
}

} // namespace

void deferToHost(std::vector<Finding> &Findings, const KernelFacts &Facts, Checkout &Project) {
  // Nor does the speed of a kernel matter on a target for which it is never built.
  std::set<SourceRange> Refused;
  for (const Finding &Each : Findings)
    if (Each.Rule == "non-portable" && Each.Level == Severity::Warning)
      Refused.insert(Each.Range);
  for (Finding &Each : Findings)
    if (Each.Level == Severity::Warning)
      if (std::string How = howHostCopes(Each, Facts, Refused, Project); !How.empty())
        Each.note(std::move(How)).Level = Severity::Note;
}

} // namespace kernlint
