#include "kernlint/System/Streams.h"

#include <algorithm>
#include <array>
#include <poll.h>
#include <unistd.h>

namespace kernlint {

std::vector<bool> awaitInput(const std::vector<int> &Descriptors, int Milliseconds) {
  std::vector<pollfd> Waiting(Descriptors.size());
  std::ranges::transform(Descriptors, Waiting.begin(),
                         [](int Each) { return pollfd{Each, POLLIN, 0}; });
  std::vector<bool> Ready;
  if (poll(Waiting.data(), Waiting.size(), Milliseconds) > 0)
    for (const pollfd &Each : Waiting)
      Ready.push_back(Each.revents != 0);
  return Ready;
}

std::string readSome(int Descriptor) {
  std::array<char, 1 << 16> Chunk;
  return {Chunk.data(),
          static_cast<size_t>(std::max<ssize_t>(read(Descriptor, Chunk.data(), Chunk.size()), 0))};
}

bool inputIsTerminal() { return isatty(STDIN_FILENO); }
bool outputIsTerminal() { return isatty(STDOUT_FILENO); }
bool errorsGoToTerminal() { return isatty(STDERR_FILENO); }

} // namespace kernlint
