// What a loader asks of a layer.
#include "Layer.h"

#include <algorithm>
#include <cstring>
#include <pthread.h>

namespace kernlint {
namespace {

/// Before the loader looks at the layer, so that `kernlint record` can tell if it is turned down.
[[gnu::constructor]] void onOpened() { Log = Recorder::open(); }

/// ocl-icd cuts the variable at its colons, which would leave child processes one layer.
void restoreLayers() {
  const char *Whole = std::getenv(LayersVariable);
  const char *Left = std::getenv("OPENCL_LAYERS");
  if (Whole && Left && std::string_view(Whole).starts_with(std::string(Left) + ':'))
    setenv("OPENCL_LAYERS", Whole, 1);
}

} // namespace
} // namespace kernlint

cl_int clGetLayerInfo(cl_layer_info Asked, size_t Bytes, void *Value, size_t *Needed) {
  const cl_layer_api_version Version = CL_LAYER_API_VERSION_100;
  if (Asked != CL_LAYER_API_VERSION || (Value && Bytes < sizeof Version))
    return CL_INVALID_VALUE;
  if (Value)
    std::memcpy(Value, &Version, sizeof Version);
  if (Needed)
    *Needed = sizeof Version;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint Entries, const cl_icd_dispatch *Target, cl_uint *Offered,
                   const cl_icd_dispatch **Calls) {
  using namespace kernlint;
  *Offered = std::min<cl_uint>(Entries, sizeof Ours / sizeof(void *));
  *Calls = &Ours;
  // A process may have two loaders, such as a Python package's own and the system's. Both lead to
  // the same drivers, and the second must not put this layer below itself.
  if (Below.clGetPlatformIDs)
    return CL_SUCCESS;
  std::memcpy(&Below, Target, *Offered * sizeof(void *));
  Ours = Below;
  if (Log) {
    increment(Log->Totals.Loads);
    restoreLayers();
    // A child must not inherit the lock from a thread that it does not have.
    const auto Unlock = [] { Log->Lock.unlock(); };
    pthread_atfork([] { Log->Lock.lock(); }, Unlock, Unlock);
    followObjects();
    followLaunches();
    followQueues();
    followUserEvents();
  }
  return CL_SUCCESS;
}

/// Newer loaders ask for this one alone.
extern "C" cl_int clInitLayerWithProperties(cl_uint Entries, const cl_icd_dispatch *Target,
                                            cl_uint *Offered, const cl_icd_dispatch **Calls,
                                            const cl_ulong *) {
  return clInitLayer(Entries, Target, Offered, Calls);
}
