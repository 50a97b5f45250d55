// From what is written between quotes to the text that the driver gets.
#pragma once

#include "kernlint/Core/SourceFile.h"
#include "kernlint/Host/Tokens.h"

namespace kernlint {

/// `Host` is the text that the token lies in.
void appendLiteral(SourceFile &To, const HostToken &Literal, std::string_view Host);

/// Adds a name for something that the host computes at `HostOffset`.
void appendPlaceholder(SourceFile &To, std::string_view Name, size_t HostOffset);

/// Which ways of formatting the host is seen to use on a string.
struct Formatting {
  bool Percent = false;
  bool Braces = false;
};

/// Replaces %d, %(name)s, {name} and ${name}. Where the host is not seen to format the string, only
/// those that cannot be OpenCL C are replaced.
SourceFile nameThePlaceholders(const SourceFile &Format, Formatting Used);

} // namespace kernlint
