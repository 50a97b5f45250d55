// A launch from nothing: a value or a buffer for every parameter.
#pragma once

#include "kernlint/Device/Devices.h"
#include "kernlint/Instrument/Instrument.h"

namespace kernlint {

struct Staging {
  struct Size {
    int64_t Bytes = 0;
    /// By the user, so that an overrun is the kernel's fault and not a guess's.
    bool Given = false;
  };

  Launch Run;
  std::vector<MemorySpec> Memory;
  std::vector<Argument> Arguments;
  /// By parameter; of what a pointer points to.
  std::vector<Size> Sizes;
  /// Such as "width = 1024" and "in[1048576]".
  std::vector<std::string> Shown;
};

/// `Values` replace stand-ins.
Staging stage(const Instrumented &Code, const KernelFacts &Facts, const DeviceOptions &Options,
              const std::vector<ArgumentValue> &Values = {});

} // namespace kernlint
