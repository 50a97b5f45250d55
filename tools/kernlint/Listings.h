// What the listing commands print.
#pragma once

#include "kernlint/Device/Devices.h"

namespace kernlint {

std::string listRules();
std::string listTargets();
/// Throws `Error` if there are none.
std::string tabulate(const std::vector<Device> &Devices);

} // namespace kernlint
