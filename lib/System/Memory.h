// A small file's analysis is so short that page faults would take a third of it.
#pragma once

namespace kernlint {

/// For a process that may use this much.
void prepareHeap(unsigned Megabytes);

} // namespace kernlint
