#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace kernlint {

/// A job that cannot be done because of its input. The message is one line, for the user.
class Error : public std::runtime_error {
public:
  template <typename... Values>
  explicit Error(fmt::format_string<Values...> Format, Values &&...Arguments)
      : std::runtime_error(fmt::format(Format, std::forward<Values>(Arguments)...)) {}
};

/// The user's own input is at fault, so the job should not carry on around it.
class UsageError : public Error {
public:
  using Error::Error;
};

/// An invariant. A broken one fails its file, which is better than a wrong answer.
#define KERNLINT_ASSERT(Holds)                                                                     \
  ((Holds) ? void() : throw std::logic_error("internal error: " #Holds))

} // namespace kernlint
