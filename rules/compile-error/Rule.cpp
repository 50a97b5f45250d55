#include "kernlint/Rules/Rule.h"

namespace kernlint {

extern const RuleDefinition CompileError{RuleGroup::Correctness};

} // namespace kernlint
