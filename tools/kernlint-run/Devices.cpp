#include "Runner.h"

namespace kernlint {
namespace {

/// CL_DEVICE_OPENCL_C_FEATURES and its entries, which the 1.2 headers lack.
constexpr cl_device_info LanguageFeatures = 0x106F;
struct NamedVersion {
  cl_uint Version;
  char Name[64];
};

} // namespace

std::vector<cl::Device> allDevices() {
  cl_uint Count = 0;
  std::vector<cl::Platform> Platforms;
  if (clGetPlatformIDs(0, nullptr, &Count) == CL_SUCCESS && Count > 0)
    cl::Platform::get(&Platforms);
  std::vector<cl::Device> Devices;
  for (const cl::Platform &Platform : Platforms) {
    std::vector<cl::Device> Own;
    Platform.getDevices(CL_DEVICE_TYPE_ALL, &Own);
    Devices.insert(Devices.end(), Own.begin(), Own.end());
  }
  return Devices;
}

DeviceInfo describe(const cl::Device &Device) {
  std::string Features = " " + Device.getInfo<CL_DEVICE_EXTENSIONS>() + " ";
  std::array<NamedVersion, 256> Named = {};
  size_t Bytes = 0;
  if (clGetDeviceInfo(Device(), LanguageFeatures, sizeof Named, Named.data(), &Bytes) == CL_SUCCESS)
    for (size_t I = 0; I < Bytes / sizeof(NamedVersion); ++I)
      Features += std::string(Named[I].Name) + " ";
  // A simulator claims to be every kind of device.
  const bool IsGpu = (Device.getInfo<CL_DEVICE_TYPE>() &
                      (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU)) == CL_DEVICE_TYPE_GPU;
  return {Device.getInfo<CL_DEVICE_NAME>(),
          cl::Platform(Device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>(),
          Device.getInfo<CL_DEVICE_VERSION>(),
          IsGpu,
          Features,
          Device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
          Device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(),
          Device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
          Device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
          Device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
          Device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()};
}

} // namespace kernlint
