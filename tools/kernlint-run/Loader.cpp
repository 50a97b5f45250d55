#include "Loader.h"

#include "kernlint/Core/Error.h"

#include <dlfcn.h>

namespace kernlint {

void *openClFunction(const char *Name) {
  static const void *const Loader = dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_GLOBAL);
  // Not in the loader alone: Oclgrind and tracers put themselves in front of it by preloading.
  if (void *Found = dlsym(RTLD_DEFAULT, Name))
    return Found;
  if (Loader)
    throw Error("the OpenCL loader has no {}; OpenCL 1.2 is needed", Name);
  throw Error(
      "running kernels needs OpenCL, and libOpenCL.so.1 was not found; install a loader and "
      "a driver, such as Debian's pocl-opencl-icd");
}

} // namespace kernlint
