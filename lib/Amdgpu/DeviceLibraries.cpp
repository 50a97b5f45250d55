#include "DeviceLibraries.h"

// NOLINTBEGIN(bugprone-macro-parentheses, modernize-avoid-c-arrays)
#define KERNLINT_EMBED(Symbol, File)                                                               \
  asm(".pushsection .rodata\n.balign 16\n" #Symbol "Start:\n.incbin \"" KERNLINT_DEVICE_LIBRARIES  \
      "/" File "\"\n" #Symbol "End:\n.byte 0\n.popsection");                                       \
  extern "C" const char Symbol##Start[], Symbol##End[]
// NOLINTEND(bugprone-macro-parentheses, modernize-avoid-c-arrays)

KERNLINT_EMBED(OpenClBitcode, "opencl.bc");
KERNLINT_EMBED(MathBitcode, "ocml.bc");
KERNLINT_EMBED(KernelBitcode, "ockl.bc");

namespace kernlint {

std::array<DeviceLibrary, 3> deviceLibraries() {
  return {{{"opencl.bc", std::string_view(OpenClBitcodeStart, OpenClBitcodeEnd)},
           {"ocml.bc", std::string_view(MathBitcodeStart, MathBitcodeEnd)},
           {"ockl.bc", std::string_view(KernelBitcodeStart, KernelBitcodeEnd)}}};
}

} // namespace kernlint
