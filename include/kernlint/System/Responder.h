#pragma once

#include "kernlint/System/Worker.h"

#include <memory>

namespace kernlint {

/// Answers at a Unix socket for as long as it lives. A caller writes its question and shuts its
/// side; each answer is worked out in a worker, and is empty if that fails.
class Responder {
public:
  /// Throws `Error`.
  Responder(const std::string &Path, const std::function<std::string(std::string)> &Answer);

private:
  std::unique_ptr<Worker> Server;
};

} // namespace kernlint
