// Files' results from earlier runs. One is found by all that its review was given, and holds while
// the disk answers that review's questions as it did.
#pragma once

#include "Identity.h"
#include "kernlint/Project/Agenda.h"
#include "kernlint/System/Store.h"

namespace kernlint {

class ResultCache {
public:
  ResultCache(const RunOptions &Run, const Agenda &Planned, const LintOptions &Options);

  /// For each task, its packed result if that still holds.
  std::vector<std::optional<std::string>> recall(const std::vector<Task> &Tasks);
  /// In a worker: reviews the file, and keeps the packed result.
  std::string review(const Task &Wanted);

private:
  Digest keyOf(const Task &Wanted, const SourceFile &File, const LintOptions &Options);

  std::optional<Store> Kept;
  /// What all keys of this run have in common.
  std::string Setting;
  SnapshotDigests Contents;
};

} // namespace kernlint
