#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Rules/Rule.h"

#include <algorithm>
#include <array>

namespace kernlint {

#define RULE(Name, Id, Page) extern const RuleDefinition Name;
#include "Rules.inc"
#undef RULE

const char *toString(RuleGroup Group) {
  return std::array{"correctness", "performance", "portability"}[static_cast<size_t>(Group)];
}

std::string_view Rule::summary() const {
  const std::string_view Rest = Page.substr(Page.find("\n\n") + 2);
  return Rest.substr(0, Rest.find('\n'));
}

std::span<const Rule> allRules() {
  static const Rule Rules[] = {
#define RULE(Name, Id, Page) {Id, Page, Name},
#include "Rules.inc"
#undef RULE
  };
  return Rules;
}

const Rule &ruleNamed(std::string_view Id) {
  std::vector<std::string> Ids;
  for (const Rule &Each : allRules()) {
    if (Each.Id == Id)
      return Each;
    Ids.emplace_back(Each.Id);
  }
  throw Error("there is no rule {}{}", inQuotes(Id), suggestion(Id, Ids));
}

} // namespace kernlint
