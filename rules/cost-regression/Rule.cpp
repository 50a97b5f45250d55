#include "kernlint/Rules/Rule.h"

namespace kernlint {

extern const RuleDefinition CostRegression{RuleGroup::Performance};

} // namespace kernlint
