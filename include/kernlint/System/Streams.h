// Waiting on descriptors.
#pragma once

#include <string>
#include <vector>

namespace kernlint {

inline constexpr int StandardInput = 0;

/// Which of them can be read. Empty if the time, or a signal, came first; -1 waits for ever.
std::vector<bool> awaitInput(const std::vector<int> &Descriptors, int Milliseconds);

/// What has arrived; empty at the end.
std::string readSome(int Descriptor);

bool inputIsTerminal();
bool outputIsTerminal();
bool errorsGoToTerminal();

} // namespace kernlint
