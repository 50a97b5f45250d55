// What decides a kernel's addresses and paths, besides its ids and its scalar arguments.
#pragma once

#include "kernlint/Kernel/Structure.h"

namespace kernlint {

/// The buffers and images whose contents at the start do, by object.
std::vector<unsigned> steeringObjects(const Structure &Model);

SubGroupExchanges subGroupExchanges(const Structure &Model);

} // namespace kernlint
