// A small file's analysis is so short that page faults would take a third of it.
#pragma once

#include <cstdint>

namespace kernlint {

/// What the process has now, of what a limit on memory counts.
uint64_t dataBytes();

/// For a process that may use this much.
void prepareHeap(unsigned Megabytes);

} // namespace kernlint
