// Runs a host program under the layer.
#pragma once

#include "kernlint/Record/Recording.h"

#include <functional>

namespace kernlint {

struct RecordOptions {
  std::vector<std::string> Command;
  std::string Path;
  /// In bytes, before compression. With 0, no contents are kept.
  uint64_t ContentLimit = 0;
  /// Called in a worker, while the host waits.
  std::function<Steering(const RecordedProgram &)> FindSteering;
  /// Called under the layer if the host never loaded that, to tell a host that made no call from a
  /// loader that has no layers.
  std::function<void()> Probe;
};

struct RecordedRun {
  enum class Loader : uint8_t { TookTheLayer, RejectedIt, HasNoLayers };
  Recording Seen;
  /// As a shell would give it.
  int Status = 0;
  Loader Found = Loader::TookTheLayer;
  JournalTotals Totals = {};
  uint64_t Launches = 0;
};

/// Saves the recording, unless no kernel was launched. Throws `Error`.
RecordedRun record(const RecordOptions &Options);

} // namespace kernlint
