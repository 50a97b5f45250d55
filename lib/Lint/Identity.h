#pragma once

#include "kernlint/Core/SourceFile.h"
#include "kernlint/Project/Options.h"
#include "kernlint/System/Footprint.h"

namespace kernlint {

/// Contents are large, and many files have the same.
using SnapshotDigests = std::map<std::shared_ptr<const Snapshot>, Digest>;

/// Bytes that differ whenever these two do.
std::string identityOf(const SourceFile &File, const LintOptions &Options, SnapshotDigests &Known);

} // namespace kernlint
