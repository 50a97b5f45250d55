// Pipes and other descriptors.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kernlint {

inline constexpr int StandardInput = 0;

/// Which of them can be read. Empty if the time, or a signal, came first; -1 waits for ever.
std::vector<bool> awaitInput(const std::vector<int> &Descriptors, int Milliseconds);

/// What has arrived; empty at the end.
std::string readSome(int Descriptor);
/// All that is still to come; empty if that is more than `MostBytes`.
std::optional<std::string> readToEnd(int Descriptor, size_t MostBytes = SIZE_MAX);

/// A child process, with a pipe from it to its parent.
struct Forked {
  /// 0 in the child.
  int Process = 0;
  /// This process's end.
  int Pipe = -1;
};

/// Throws `Error`, which says that it cannot start `What`.
Forked forkWithPipe(const std::string &What);

bool inputIsTerminal();
bool outputIsTerminal();
bool errorsGoToTerminal();

} // namespace kernlint
