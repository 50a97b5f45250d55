#pragma once

#include "Loader.h"
#include "kernlint/Job/Job.h"

#include <functional>

namespace kernlint {

/// Of every platform, in the loader's order.
std::vector<cl::Device> allDevices();
DeviceInfo describe(const cl::Device &Device);

/// Throws `Error` or `cl::Error`.
JobResult execute(const Job &Wanted, const cl::Device &Device,
                  const std::function<void()> &OnBuilt);

/// Writes a memory's first contents. The same `Seed` gives the same data.
void seed(char *Bytes, const MemorySpec &Spec, uint64_t Seed);

} // namespace kernlint
