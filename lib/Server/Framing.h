#pragma once

#include <optional>
#include <string>

namespace kernlint {

/// Cuts a stream of bytes into the bodies of messages.
class Unframer {
public:
  void feed(std::string_view Bytes) { Pending += Bytes; }
  /// Empty until one is whole. Throws `Error` if the stream is not the protocol's.
  std::optional<std::string> next();

private:
  std::string Pending;
};

std::string framed(const std::string &Body);

} // namespace kernlint
