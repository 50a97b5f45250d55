#include "kernlint/Host/Values.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Constants are built from a few others. This also ends cycles.
constexpr unsigned MostFollowed = 32;
/// Mentions of a variable to look back over for its declaration.
constexpr size_t MostMentions = 400;

bool declares(const HostCode &Code, size_t At) {
  const size_t Before = At - (Code.text(At - 1) == "*" || Code.text(At - 1) == "&" ? 2 : 1);
  const std::string_view Type = Code.text(Before);
  if (Code.Python)
    return false;
  // A product is no pointer, so a pointer counts only where it is initialised.
  if (Before + 1 != At && !Code.assigns(At + 1))
    return false;
  if (Type == ",")
    return Code.assigns(At + 1) && Code.Opener[At] == Code.blockOf(At);
  return (Code.isWord(Before) && Type != "return" && Type != "else" && Type != "case" &&
          Type != "ifdef" && Type != "ifndef" && Type != "if") ||
         (Type == ">" && Code.text(Before - 1) != "-" &&
          (Code.assigns(At + 1) || Code.text(At + 1) == "{" || Code.text(At + 1) == "("));
}

/// Whether what is declared at one token can be seen at the other.
bool reaches(const HostCode &Code, size_t Declared, size_t Use) {
  size_t Scope = Code.Opener[Declared];
  if (Code.text(Scope) == "(") {
    for (Scope = Code.Closer[Scope] + 1; Code.isWord(Scope);)
      ++Scope;
    return Code.text(Scope) == "{" && Code.Closer[Scope] > Use;
  }
  return Scope == Code.Tokens.size() || Code.Closer[Scope] >= Use;
}

bool updates(const HostCode &Code, size_t At) {
  if (Code.text(At - 1) == "&" && (Code.text(At - 2) == "(" || Code.text(At - 2) == ","))
    return !mentions(Code.text(Code.Opener[At] - 1), {"arg", "enqueue"});
  const std::string_view Mark = Code.text(At + 1);
  const size_t Length = Code.text(At + 2) == Mark ? 2 : 1;
  if (Mark == "<" || Mark == ">")
    return Length == 2 && Code.text(At + 3) == "=";
  return Mark.size() == 1 && std::string_view("+-*/|&%").find(Mark) != std::string_view::npos &&
         (Code.text(At + 2) == "=" || (Length == 2 && (Mark == "+" || Mark == "-")));
}

} // namespace

const std::vector<size_t> &HostValues::placesOf(std::string_view Name) {
  auto Known = Places.find(Name);
  if (Known == Places.end())
    Known = Places.emplace(Name, Code.placesOf(Name)).first;
  return Known->second;
}

std::vector<TokenSpan> HostValues::assignments(std::string_view Name, size_t Use) {
  const std::vector<size_t> &All = placesOf(Name);
  std::vector<TokenSpan> Found;
  auto Next = std::ranges::lower_bound(All, Use);
  for (size_t Seen = 0; Next != All.begin() && Seen < MostMentions; ++Seen) {
    const size_t At = *--Next;
    if (!Code.isWord(At) || Code.text(At - 1) == "." ||
        (Code.text(At - 1) == ">" && Code.text(At - 2) == "-"))
      continue;
    if (Code.text(At - 1) == "define")
      return {Code.expressionAt(At + 1)};
    const bool Declared = declares(Code, At);
    if (Declared && !reaches(Code, At, Use)) {
      // What followed it was about that other variable.
      std::erase_if(Found, [&](TokenSpan Each) { return reaches(Code, At, Each.First); });
      continue;
    }
    const size_t After = Declared && Code.text(At + 1) == "[" ? Code.Closer[At + 1] + 1 : At + 1;
    const bool Keyword = Code.Python && Code.Opener[At] != Code.Tokens.size();
    if (Code.assigns(After) && !Keyword)
      Found.insert(Found.begin(), Code.expressionAt(After + 1));
    else if (Declared && (Code.text(After) == "(" || Code.text(After) == "{"))
      Found.insert(Found.begin(), {After, Code.Closer[After] + 1});
    else if (updates(Code, At) || (Declared && Code.text(Code.Opener[At]) == "(") ||
             (Keyword && Code.text(Code.Opener[At] - 2) == "def"))
      Found.insert(Found.begin(), {At, At});
    if (Declared || (Code.Python && !Found.empty()))
      return Found;
  }
  return {};
}

std::optional<TokenSpan> HostValues::assigned(std::string_view Name, size_t Use, Path Taken) {
  std::vector<TokenSpan> All = assignments(Name, Use);
  const auto Aside = [&](TokenSpan Each) {
    return Each.First < Taken.Through.First || Each.First >= Taken.Through.End;
  };
  if (!std::ranges::all_of(All, Aside))
    std::erase_if(All, Aside);
  // The last pick stands for all the rest, so it must not hide that some are unknown.
  if (All.empty() || (All.size() > Picks && Taken.Pick + 1 == Picks))
    return std::nullopt;
  const TokenSpan Picked = All[std::min<size_t>(Taken.Pick, All.size() - 1)];
  // A variable that is counted or scaled up does not stay where it starts.
  const bool Starts = Code.source(Picked) == "0" || Code.source(Picked) == "1";
  const bool IsSeed = std::ranges::any_of(All, [&](TokenSpan Each) {
    return Each.size() == 0 && (Starts || Each.First > Picked.First);
  });
  return Picked.size() && !IsSeed ? std::optional(Picked) : std::nullopt;
}

MaybeInteger HostValues::variable(std::string_view Name, size_t Use, Path Taken) {
  Followed = Depth == 0 ? 0 : Followed + 1;
  if (Followed > MostFollowed)
    return std::nullopt;
  const std::optional<TokenSpan> Set = assigned(Name, Use, Taken);
  if (!Set)
    return Elsewhere && Name.size() > 1 && Name[0] <= 'Z' && assignments(Name, Use).empty()
               ? Elsewhere(Name)
               : std::nullopt;
  ++Depth;
  const MaybeInteger Value = integer(*Set, Taken);
  --Depth;
  return Value;
}

MaybeInteger HostValues::integer(TokenSpan Expression, Path Taken) {
  if (Expression.size() == 0 || Expression.End > Code.Tokens.size())
    return std::nullopt;
  // In `n = n * 2`, the assignment itself does not count.
  const size_t Use = Expression.First - (Code.assigns(Expression.First - 1) ? 2 : 0);
  return evaluate(
      wordsOf(std::span(Code.Tokens).subspan(Expression.First, Expression.size())),
      [&](std::string_view Name) { return variable(Name, Use, Taken); }, Taken.Pick % 2 == 0);
}

MaybeInteger HostValues::constant(std::string_view Name) {
  for (const size_t At : placesOf(Name)) {
    const bool IsConstant = Code.text(At - 1) == "define" ||
                            (Code.assigns(At + 1) && Code.text(At - 2).starts_with("const"));
    const size_t Block = Code.blockOf(At);
    if (!Code.isWord(At) || !IsConstant ||
        (Block < Code.Tokens.size() && Code.text(Block - 1) == ")"))
      continue;
    const MaybeInteger Value = variable(Name, At + 1, {});
    return Value == variable(Name, At + 1, {.Pick = 1}) ? Value : std::nullopt;
  }
  return std::nullopt;
}

std::optional<std::string> HostValues::spelled(TokenSpan Expression, Path Taken) {
  for (unsigned Step = 0; Step < MostFollowed && Expression.size() > 0; ++Step) {
    const auto [First, End] = Expression;
    size_t Question = First;
    while (Question < End && Code.text(Question) != "?")
      Question = std::max(Question, Code.Closer[Question]) + 1;
    if (const MaybeInteger Value = integer(Expression, Taken))
      return std::to_string(*Value);
    if (Question < End) {
      size_t Colon = Question;
      while (Colon < End && Code.text(Colon) != ":")
        Colon = std::max(Colon, Code.Closer[Colon]) + 1;
      Expression = Taken.Pick % 2 ? TokenSpan{Colon + 1, End} : TokenSpan{Question + 1, Colon};
    } else if (Code.text(First) == "(" && Code.Closer[First] + 1 == End) {
      Expression = {First + 1, End - 1};
    } else if (Code.isString(First)) {
      std::string Text;
      for (size_t I = First; I < End; ++I) {
        if (!Code.isString(I) || Code.Tokens[I].Formatted)
          return std::nullopt;
        Text += Code.content(I);
      }
      return Text;
    } else if (const std::string_view Written = Code.source(Expression);
               Written.find_first_not_of("0123456789.-ef") == Written.npos &&
               Written.find('.') != Written.npos && Written.front() <= '9') {
      return std::string(Written);
    } else if (Expression.size() == 1) {
      Expression = assigned(Code.text(First), First, Taken).value_or(TokenSpan());
    } else {
      break;
    }
  }
  return std::nullopt;
}

} // namespace kernlint
