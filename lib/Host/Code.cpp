#include "kernlint/Host/Code.h"

#include "Literals.h"

#include <algorithm>

namespace kernlint {

HostCode::HostCode(std::string_view Text, bool Python)
    : Text(Text), Python(Python), Tokens(hostTokens(Text, Python)), Closer(Tokens.size()),
      Opener(Tokens.size()) {
  std::vector<size_t> Open = {Tokens.size()};
  size_t Parentheses = 0;
  for (size_t I = 0; I < Tokens.size(); ++I) {
    const std::string_view Mark = text(I);
    // A macro's argument need not pair up its other brackets.
    while (Mark == ")" && Parentheses > 0 && text(Open.back()) != "(")
      Open.pop_back();
    Opener[I] = Open.back();
    if (opens(Mark)) {
      Open.push_back(I);
      Parentheses += Mark == "(" ? 1 : 0;
    } else if (closes(Mark) && text(Open.back()) == (Mark == ")" ? "(" : Mark == "]" ? "[" : "{")) {
      Closer[Open.back()] = I;
      Open.pop_back();
      Parentheses -= Mark == ")" ? 1 : 0;
    }
  }
}

bool HostCode::assigns(size_t I) const {
  return text(I) == "=" && text(I + 1) != "=" &&
         (isWord(I - 1) || text(I - 1) == "]" || text(I - 1) == ")");
}

unsigned HostCode::lineOf(size_t I) const {
  return 1 + std::ranges::count(Text.substr(0, offsetOf(text(I))), '\n');
}

std::vector<size_t> HostCode::placesOf(std::string_view Word) const {
  std::vector<size_t> Found;
  for (size_t At = 0; (At = findWord(Text, Word, At)) != Text.npos; At += Word.size()) {
    const size_t I =
        std::ranges::partition_point(
            Tokens,
            [&](const HostToken &Each) { return offsetOf(Each.Text) + Each.Text.size() <= At; }) -
        Tokens.begin();
    const bool InComment = I == Tokens.size() || offsetOf(text(I)) > At;
    if (!InComment && (Found.empty() || Found.back() != I))
      Found.push_back(I);
  }
  return Found;
}

std::string_view HostCode::source(TokenSpan Span) const {
  if (Span.size() == 0 || Span.End > Tokens.size())
    return {};
  return {text(Span.First).begin(), text(Span.End - 1).end()};
}

std::string HostCode::content(size_t I) const {
  SourceFile Decoded;
  appendLiteral(Decoded, Tokens[I], Text);
  return std::move(Decoded.Text);
}

TokenSpan HostCode::expressionAt(size_t First) const {
  size_t End = First;
  if (First >= Tokens.size())
    return {First, First};
  const bool EndsWithLine = Python ? Opener[First] == Tokens.size() : Tokens[First].InDirective;
  while (End < Tokens.size() && text(End) != "," && text(End) != ";" && !closes(text(End)) &&
         !(EndsWithLine && Tokens[End].StartsLine))
    End = std::max(End, Closer[End]) + 1;
  return {First, End};
}

std::vector<TokenSpan> HostCode::listIn(size_t Open) const {
  std::vector<TokenSpan> Items;
  for (size_t At = Open + 1; Open < Tokens.size() && At < Closer[Open]; At = Items.back().End + 1)
    Items.push_back(expressionAt(At));
  return Items;
}

size_t HostCode::blockOf(size_t I) const {
  for (I = Opener[I]; I < Tokens.size() && text(I) != "{";)
    I = Opener[I];
  return I;
}

} // namespace kernlint
