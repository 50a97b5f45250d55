// The files on disk that a document's result rests on.
#pragma once

#include "Document.h"
#include "kernlint/Project/Options.h"

namespace kernlint {

/// Call it before an analysis as well as after, so that no change slips between.
void watch(Document &Open, const RunOptions &Run);

/// Since the last call, or since the file was first watched.
bool changedOnDisk(Document &Open);

} // namespace kernlint
