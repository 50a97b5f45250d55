// How a host launches a kernel, as far as literals near the kernel's name tell.
#pragma once

#include "kernlint/Core/Launch.h"
#include "kernlint/Host/Values.h"

namespace kernlint {

/// Something is known of each.
struct HostLaunch {
  std::optional<Extent> Global;
  std::optional<Extent> Local;
  /// Numbers, by the position of the argument.
  std::map<size_t, std::string> Arguments;
  /// Of the call that launches it.
  unsigned Line = 0;
};

/// Follows the kernel from its name to the variable that holds it, and on to the calls that set its
/// arguments and enqueue it: in OpenCL's C and C++ bindings, PyOpenCL, and wrappers that look
/// alike.
std::vector<HostLaunch> launchesIn(HostValues &Host, std::string_view Kernel);

} // namespace kernlint
