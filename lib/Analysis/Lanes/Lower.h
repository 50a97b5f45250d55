#pragma once

#include "Lanes/Bytecode.h"
#include "Static/Inventory.h"
#include "Static/Recurrences.h"

namespace kernlint {

/// With `StoredValues`, what each store writes is computed too.
Bytecode lower(const ControlFlow &Flow, const Inventory &Sites, const Recurrences &Changes,
               bool StoredValues);

} // namespace kernlint
