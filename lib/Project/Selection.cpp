#include "kernlint/Project/Selection.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"

#include <algorithm>

namespace kernlint {

Selection::Selection(const std::vector<std::string> &Select, const std::vector<std::string> &Ignore)
    : Selected(Select.begin(), Select.end()), Ignored(Ignore.begin(), Ignore.end()) {
  std::vector<std::string> Known;
  for (const Rule &Each : allRules())
    Known.insert(Known.end(), {std::string(Each.Id), toString(Each.Does.Group)});
  for (const auto *Names : {&Select, &Ignore})
    for (const std::string &Name : *Names)
      if (!std::ranges::count(Known, Name))
        throw Error("there is no rule or group {}{}", inQuotes(Name), suggestion(Name, Known));
}

Selection Selection::over(const Selection &Weaker) const {
  Selection Joined = *this;
  if (Selected.empty())
    Joined.Selected = Weaker.Selected;
  for (const std::string &Name : Weaker.Ignored)
    if (!Selected.contains(Name))
      Joined.Ignored.insert(Name);
  return Joined;
}

bool Selection::runs(const Rule &Subject, const Profile &Target) const {
  using Runs = RuleDefinition::Runs;
  const bool Fpga = Target.Kind == DeviceKind::Fpga;
  const Runs When = Subject.Does.When;
  if (Ignored.contains(Subject.Id) || When == (Fpga ? Runs::WithWarps : Runs::OnFpga))
    return false;
  if (Selected.contains(Subject.Id))
    return true;
  return selects(Subject.Does.Group) && (Fpga || When != Runs::OnFpgaOrByName);
}

bool Selection::showsRefusals(const Rule &Subject, const Profile &Target) const {
  const char *Correctness = toString(RuleGroup::Correctness);
  // To ignore portability is to ignore the target's limits; to ignore performance is not.
  const bool Declined = Ignored.contains(Subject.Id) || Ignored.contains(Correctness) ||
                        (Subject.Does.Group == RuleGroup::Portability &&
                         Ignored.contains(toString(RuleGroup::Portability)));
  return runs(Subject, Target) || (Subject.Does.FindsRefusals && !Declined &&
                                   (Selected.empty() || Selected.contains(Correctness)));
}

bool Selection::namesRules() const {
  return std::ranges::any_of(allRules(),
                             [&](const Rule &Each) { return Selected.contains(Each.Id); });
}

} // namespace kernlint
