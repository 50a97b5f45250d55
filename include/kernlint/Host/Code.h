// A host's source as tokens and brackets. There is no parser: what is not understood is unknown.
#pragma once

#include "kernlint/Host/Tokens.h"

#include <string>

namespace kernlint {

/// Tokens from `First` up to `End`.
struct TokenSpan {
  size_t First = 0;
  size_t End = 0;

  size_t size() const { return End > First ? End - First : 0; }
};

/// The text has to outlive it. An index past either end is a token with no text.
class HostCode {
public:
  HostCode(std::string_view Text, bool Python);

  static bool opens(std::string_view Mark) { return Mark == "(" || Mark == "[" || Mark == "{"; }
  static bool closes(std::string_view Mark) { return Mark == ")" || Mark == "]" || Mark == "}"; }

  std::string_view text(size_t I) const { return I < Tokens.size() ? Tokens[I].Text : ""; }
  bool isString(size_t I) const { return is(I, HostToken::Kind::String); }
  bool isWord(size_t I) const { return is(I, HostToken::Kind::Word); }
  bool isCall(size_t I) const { return text(I + 1) == "(" && isWord(I) && Closer[I + 1]; }
  /// It is '=', and no part of a longer operator.
  bool assigns(size_t I) const;
  /// The tokens of a `+` or `<<` that starts here; 0 if none does.
  size_t joinerAt(size_t I) const {
    return text(I) == "+" ? 1 : text(I) == "<" && text(I + 1) == "<" ? 2 : 0;
  }

  size_t offsetOf(std::string_view Part) const { return Part.data() - Text.data(); }
  unsigned lineOf(size_t I) const;
  /// The tokens that are this word, or are strings that hold it.
  std::vector<size_t> placesOf(std::string_view Word) const;
  /// As written, with the space between its tokens.
  std::string_view source(TokenSpan Span) const;
  /// Of a string, with its escapes decoded.
  std::string content(size_t I) const;

  /// Up to the comma, the end of the statement or the closing bracket.
  TokenSpan expressionAt(size_t First) const;
  /// What lies between the commas in this opening bracket.
  std::vector<TokenSpan> listIn(size_t Open) const;
  /// The innermost brace around the token; the number of tokens if there is none.
  size_t blockOf(size_t I) const;

  const std::string_view Text;
  const bool Python;
  const std::vector<HostToken> Tokens;
  /// By token: the partner of an opening bracket, or 0; and the bracket around it.
  std::vector<size_t> Closer;
  std::vector<size_t> Opener;

private:
  bool is(size_t I, HostToken::Kind Is) const { return I < Tokens.size() && Tokens[I].Is == Is; }
};

} // namespace kernlint
