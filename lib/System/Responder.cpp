#include "kernlint/System/Responder.h"

#include "kernlint/Core/Error.h"
#include "kernlint/System/Streams.h"

#include "llvm/ADT/ScopeExit.h"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace kernlint {
namespace {

void serve(int Line, const std::function<std::string(std::string)> &Answer) {
  const std::string Question = readToEnd(Line).value_or("");
  const TaskOutcome Done = runInWorkers(1, 1, {}, [&](size_t) { return Answer(Question); }).front();
  if (Done.Failure.empty())
    send(Line, Done.Output.data(), Done.Output.size(), MSG_NOSIGNAL);
  close(Line);
}

} // namespace

Responder::Responder(const std::string &Path,
                     const std::function<std::string(std::string)> &Answer) {
  // The folder's own path may be too long for a socket's address.
  const std::filesystem::path Place = Path;
  const int Folder = open(Place.parent_path().c_str(), O_PATH | O_CLOEXEC);
  const int Door = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  // Only the server keeps it open, so that nobody waits for one that has died.
  const auto Close = llvm::make_scope_exit([&] {
    close(Door);
    close(Folder);
  });
  sockaddr_un Address{AF_UNIX};
  fmt::format_to_n(Address.sun_path, sizeof Address.sun_path - 1, "/proc/self/fd/{}/{}", Folder,
                   Place.filename().string());
  if (bind(Door, reinterpret_cast<sockaddr *>(&Address), sizeof Address) != 0 ||
      listen(Door, SOMAXCONN) != 0)
    throw Error("cannot listen at '{}': {}", Path, std::strerror(errno));
  Server = std::make_unique<Worker>(WorkerLimits{.Seconds = 0}, [&] {
    for (int Line; (Line = accept(Door, nullptr, nullptr)) >= 0;)
      serve(Line, Answer);
    return std::string();
  });
}

} // namespace kernlint
