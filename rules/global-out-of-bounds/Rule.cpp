#include "kernlint/Rules/Rule.h"

namespace kernlint {

extern const RuleDefinition GlobalOutOfBounds{RuleGroup::Correctness};

} // namespace kernlint
