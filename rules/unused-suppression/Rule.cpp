#include "kernlint/Rules/Rule.h"

namespace kernlint {

extern const RuleDefinition UnusedSuppression{RuleGroup::Correctness};

} // namespace kernlint
