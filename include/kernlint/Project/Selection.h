#pragma once

#include "kernlint/Model/Profile.h"
#include "kernlint/Rules/Rule.h"

#include <set>

namespace kernlint {

/// Which rules run. A rule's id outranks its group, and on a tie ignoring wins.
class Selection {
public:
  Selection() = default;
  /// Takes rule ids and group names. Throws `Error` on any other.
  Selection(const std::vector<std::string> &Select, const std::vector<std::string> &Ignore);

  /// A selection replaces the weaker one's, and what is ignored adds up.
  Selection over(const Selection &Weaker) const;

  bool runs(const Rule &Subject, const Profile &Target) const;
  /// Also true for a rule of which only the refused launches are wanted.
  bool showsRefusals(const Rule &Subject, const Profile &Target) const;
  /// Whether the group runs as a whole, and not only some of its rules by their ids.
  bool selects(RuleGroup Group) const {
    return (Selected.empty() || Selected.contains(toString(Group))) &&
           !Ignored.contains(toString(Group));
  }
  /// Whether any rule was selected by its id.
  bool namesRules() const;
  bool names(std::string_view Id) const { return Selected.contains(Id); }
  const auto &selected() const { return Selected; }
  const auto &ignored() const { return Ignored; }

private:
  std::set<std::string, std::less<>> Selected;
  std::set<std::string, std::less<>> Ignored;
};

} // namespace kernlint
