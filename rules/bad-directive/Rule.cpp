#include "kernlint/Rules/Rule.h"

namespace kernlint {

extern const RuleDefinition BadDirective{RuleGroup::Correctness};

} // namespace kernlint
