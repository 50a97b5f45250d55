// OpenCL devices, at arm's length: everything goes through a kernlint-run process.
#pragma once

#include "kernlint/Core/Snapshot.h"
#include "kernlint/Job/Job.h"
#include "kernlint/Model/Profile.h"

#include <functional>

namespace kernlint {

struct Device {
  DeviceInfo Info;
  /// Its place in the runner's list.
  unsigned Number = 0;
  /// The program that the runner has to be started under, if any.
  std::string Wrapper;
};

inline constexpr const char *NoDevice =
    "there is no OpenCL platform with a device; install a driver, such as Debian's pocl-opencl-icd";

/// What the ICD loader finds, and then Oclgrind if it is installed. Throws `Error`.
std::vector<Device> listDevices();

/// By its number in that list, or by part of its name or its platform's. With no choice it is the
/// first GPU, or else the first device. Throws `Error`.
Device pickDevice(const std::string &Choice);

/// Reads a .npy file, or any other as raw bytes. Throws `Error`.
Snapshot loadData(const std::string &Path);

struct DeviceOptions {
  std::optional<Device> On;
  /// Why there is no device.
  std::string Absence;
  unsigned Seconds = 10;
};

inline constexpr unsigned TimedRepeats = 21;

/// Measures a device, and names each measurement as it starts. Throws `Error`.
Profile calibrate(const Device &On, const std::function<void(const std::string &)> &Progress);

/// `Seconds` limits the run; the build gets at least a minute. Throws `Error`.
JobResult runJob(const Device &On, Job Wanted, unsigned Seconds);

} // namespace kernlint
