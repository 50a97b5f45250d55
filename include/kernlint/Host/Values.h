// The values that a host's expressions can have, as far as its literals tell.
//
// A variable that is assigned in several places has several values. They are told apart by a pick:
// pick n takes the n-th assignment of every variable, which keeps together what one branch sets.
#pragma once

#include "kernlint/Host/Arithmetic.h"
#include "kernlint/Host/Code.h"

#include <map>

namespace kernlint {

class HostValues {
public:
  /// Hosts choose among a few cases; more picks would mostly repeat them.
  static constexpr unsigned Picks = 4;
  using Constants = std::function<MaybeInteger(std::string_view)>;

  /// `Elsewhere` knows the constants of other files.
  HostValues(std::string_view Text, bool Python, Constants Elsewhere = {})
      : Code(Text, Python), Elsewhere(std::move(Elsewhere)) {}

  struct Path {
    unsigned Pick = 0;
    /// Tokens that are known to run first. What they assign hides what other branches do.
    TokenSpan Through;
  };

  MaybeInteger integer(TokenSpan Expression, Path Taken);
  /// A string's content, or a number as text.
  std::optional<std::string> spelled(TokenSpan Expression, Path Taken);
  /// What the variable is set to, where it is used at this token.
  std::optional<TokenSpan> assigned(std::string_view Name, size_t Use, Path Taken);
  /// Of a macro or a variable outside any function, if it has only one.
  MaybeInteger constant(std::string_view Name);

  const std::vector<size_t> &placesOf(std::string_view Name);

  const HostCode Code;

private:
  /// In source order. One that is empty changes the variable in some other way.
  std::vector<TokenSpan> assignments(std::string_view Name, size_t Use);
  MaybeInteger variable(std::string_view Name, size_t Use, Path Taken);

  Constants Elsewhere;
  std::map<std::string, std::vector<size_t>, std::less<>> Places;
  /// Variables being followed, and those followed since the outermost.
  unsigned Depth = 0;
  unsigned Followed = 0;
};

} // namespace kernlint
