#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>

namespace kernlint {

struct DeviceLibrary {
  const char *Name;
  llvm::StringRef Bitcode;
};

/// In the order in which they are linked. NOTICE has their licence.
std::array<DeviceLibrary, 3> deviceLibraries();

} // namespace kernlint
