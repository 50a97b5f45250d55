// Other programs.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace kernlint {

/// What a shell, or the dynamic loader, exits with if a program cannot start.
inline constexpr int CannotStart = 127;

/// As a shell would find it.
std::optional<std::string> findProgram(const std::string &Name);

bool isRunning(int Process);

/// Runs it on our terminal, and passes signals on. Returns the status as a shell would give it.
/// Throws `Error`.
int runToEnd(const std::vector<std::string> &Command);

/// A program and all that it starts, which end with this object. It reads `Input`, and of what it
/// writes only `Descriptor` is kept.
class Subprocess {
public:
  struct Ending {
    int Status = 0;
    /// In words, if one ended it.
    std::string Signal;
  };

  /// Throws `Error`.
  Subprocess(std::vector<std::string> Command, const std::string &Input, int Descriptor);
  Subprocess(const Subprocess &) = delete;
  ~Subprocess();

  int output() const { return Pipe; }
  Ending awaitEnd() const;

private:
  int Process = 0;
  int Pipe = 0;
};

} // namespace kernlint
