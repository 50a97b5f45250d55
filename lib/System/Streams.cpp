#include "kernlint/System/Streams.h"

#include "kernlint/Core/Error.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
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

std::optional<std::string> readToEnd(int Descriptor, size_t MostBytes) {
  std::string All;
  for (std::string Chunk; !(Chunk = readSome(Descriptor)).empty(); All += Chunk)
    if (Chunk.size() > MostBytes - All.size())
      return std::nullopt;
  return All;
}

Forked forkWithPipe(const std::string &What) {
  std::array<int, 2> Ends = {};
  const int Process = pipe2(Ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (Process < 0)
    throw Error("cannot start {}: {}", What, std::strerror(errno));
  if (Process > 0)
    close(Ends[1]);
  return {Process, Ends[Process > 0 ? 0 : 1]};
}

bool inputIsTerminal() { return isatty(STDIN_FILENO); }
bool outputIsTerminal() { return isatty(STDOUT_FILENO); }
bool errorsGoToTerminal() { return isatty(STDERR_FILENO); }

} // namespace kernlint
