// Runs a kernel, and says of each finding whether the run showed it.
#pragma once

#include "kernlint/Confirm/Devices.h"
#include "kernlint/Lint/Lint.h"

namespace kernlint {

/// Real contents for a buffer.
struct DataFile {
  std::string Path;
  std::string Bytes;
  /// A .npy file says what its numbers are.
  std::optional<Field> Holds;
};

/// Reads a .npy file, or any other as raw bytes. Throws `Error`.
DataFile loadData(const std::string &Path);

struct ConfirmOptions {
  std::optional<Device> On;
  /// Why there is no device.
  std::string Absence;
  /// Kernels with no finding are run too.
  bool All = false;
  unsigned Seconds = 10;
  std::map<std::string, DataFile> Data;
};

/// Adds a verdict to each finding, and what was measured to the summary.
void confirm(const LintedKernel &Subject, const ConfirmOptions &Options);

/// Measures a device, and names each measurement as it starts. Throws `Error`.
Profile calibrate(const Device &On, const std::function<void(const std::string &)> &Progress);

} // namespace kernlint
