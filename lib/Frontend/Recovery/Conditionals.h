// The #if arms of a file, and the macros that select each.
#pragma once

#include "Recovery/Unknowns.h"
#include "kernlint/Frontend/Parse.h"
#include "kernlint/Host/Arithmetic.h"

#include <deque>

namespace kernlint {

/// What a macro is set to. With no value, it is undefined.
struct Setting {
  std::string Name;
  MaybeInteger Value;
  /// Any value would do for the conditions, and the code uses it, so its uses should choose.
  bool Open = false;
  /// No condition asks for its value.
  bool IsSwitch = false;

  /// "-DFAST", "-DTAPS=3", "-USLOW"
  std::string option() const;
  Unknown asUnknown() const;
};

struct Arm {
  /// Bytes of the file: its directive, and what that governs. An #else that is not written is an
  /// arm too, with no body.
  size_t Offset = 0;
  std::string_view Body;
  const Arm *Parent = nullptr;
  /// The first arm of its #if, and the one before it.
  const Arm *Opening = nullptr;
  const Arm *Previous = nullptr;
  /// The directive's tokens after the '#'.
  std::span<const HostToken> Test;
  /// The body's tokens.
  std::span<const HostToken> Tokens;
  bool Taken = false;
};

/// It lives no longer than the parse.
class Conditionals {
public:
  /// `IsFree` tells which macros may be set.
  Conditionals(const ParsedFile &Parsed, clang::FileID File,
               std::function<bool(const std::string &)> IsFree);
  Conditionals(const Conditionals &) = delete;

  /// In source order.
  const std::deque<Arm> &arms() const { return Arms; }
  /// The innermost.
  const Arm *around(size_t Offset) const;
  SourceRange placeOf(const Arm &Which) const;
  /// Whether the file has a #define for it, even one that is left out.
  bool defines(const std::string &Name) const { return Defined.contains(Name); }

  bool usesInCode(const std::string &Name) const { return InCode.contains(Name); }

  /// The free macros on which any of its conditions hangs.
  std::set<std::string> testedMacros() const;

  /// Few changes to free macros, after which the arm is taken; empty if none is found.
  std::vector<Setting> settingsFor(const Arm &Wanted) const;

private:
  class Puzzle;

  const ParsedFile &Parsed;
  const clang::SourceLocation Start;
  const std::function<bool(const std::string &)> IsFree;
  std::string_view Text;
  std::vector<HostToken> Tokens;
  std::deque<Arm> Arms;
  std::set<std::string_view> Defined;
  /// The words outside conditions.
  std::set<std::string_view> InCode;
};

} // namespace kernlint
