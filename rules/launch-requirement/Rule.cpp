#include "kernlint/Rules/Rule.h"

namespace kernlint {

extern const RuleDefinition LaunchRequirement{
    .Group = RuleGroup::Correctness, .WhyUnconfirmed = "only the host knows which launch is made"};

} // namespace kernlint
