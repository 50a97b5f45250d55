#include "Literals.h"

#include <algorithm>
#include <charconv>
#include <set>

namespace kernlint {
namespace {

constexpr size_t None = std::string_view::npos;

size_t wordLength(std::string_view Text) {
  return std::ranges::find_if_not(Text, isWordByte) - Text.begin();
}

/// Decodes the escape after a backslash, and returns how many bytes it took.
size_t unescape(std::string_view Rest, std::string &To) {
  if (Rest.starts_with('\n') || Rest.starts_with("\r\n"))
    return Rest.find('\n') + 1;
  if (const size_t Which = std::string_view("ntrfv\\\"'?").find(Rest[0]); Which != None) {
    To += "\n\t\r\f\v\\\"'?"[Which];
    return 1;
  }
  const std::string_view Digits = Rest[0] == 'x' ? Rest.substr(1, 2) : Rest.substr(0, 3);
  unsigned Value = 0;
  const auto Read = std::from_chars(Digits.begin(), Digits.end(), Value, Rest[0] == 'x' ? 16 : 8);
  To += Read.ec != std::errc() ? '\\' : Value ? static_cast<char>(Value) : ' ';
  return Read.ec != std::errc() ? 0 : Read.ptr - Rest.begin();
}

struct Blank {
  size_t Length = 0;
  std::string_view Name;
};

/// `Rest` starts with '%'.
Blank percentBlank(std::string_view Rest) {
  constexpr size_t Longest = 80;
  Rest = Rest.substr(0, Longest);
  const std::string_view Name =
      Rest.starts_with("%(") ? Rest.substr(2, wordLength(Rest.substr(2))) : "";
  if (!Name.empty() && !Rest.substr(2 + Name.size()).starts_with(')'))
    return {};
  const size_t Letter =
      Rest.find_first_not_of("0123456789.-+#lzh", Name.empty() ? 1 : Name.size() + 3);
  const bool Converts = Letter != None && std::string_view("sdiufgerxa").find(Rest[Letter]) != None;
  return {Converts ? Letter + 1 : 0, Name};
}

/// `Rest` starts with '{'. What lies inside may be any short expression, but no statement.
Blank braceBlank(std::string_view Rest) {
  constexpr size_t Longest = 120;
  const size_t End = Rest.substr(0, Longest).find_first_of("{};\n", 1);
  if (End == None || Rest[End] != '}')
    return {};
  return {End + 1, Rest.substr(1, wordLength(Rest.substr(1)))};
}

std::set<std::string_view> wordsOutsideBlanks(std::string_view Text) {
  std::set<std::string_view> Words;
  for (const std::string_view Word : wordsIn(Text))
    if (!Text.substr(0, Word.data() - Text.data()).ends_with('%'))
      Words.insert(Word);
  return Words;
}

} // namespace

void appendLiteral(SourceFile &To, const HostToken &Literal, std::string_view Host) {
  for (std::string_view Rest = Literal.Content; !Rest.empty();) {
    To.mark({To.Text.size(), 0, static_cast<size_t>(Rest.begin() - Host.begin())});
    const size_t Plain = Literal.Raw ? Rest.size() : std::min(Rest.find('\\'), Rest.size());
    To.Text += Rest.substr(0, Plain);
    Rest.remove_prefix(Plain);
    if (!Rest.empty())
      Rest.remove_prefix(1 + (Rest.size() > 1 ? unescape(Rest.substr(1), To.Text) : 0));
  }
}

void appendPlaceholder(SourceFile &To, std::string_view Name, size_t HostOffset) {
  To.mark({To.Text.size(), 0, HostOffset});
  To.Text += '$' + (Name.empty() ? std::to_string(To.Text.size()) : std::string(Name));
  To.IsTemplate = true;
}

SourceFile nameThePlaceholders(const SourceFile &Format, Formatting Used) {
  const std::string_view Text = Format.Text;
  const std::set<std::string_view> Words = wordsOutsideBlanks(Text);
  Used.Percent |= Text.find("%%") != None && Text.find("asm") == None;
  // No kernel's own body starts with two braces.
  Used.Braces |=
      Text.find("){{") != None || Text.find(") {{") != None || Text.find(")\n{{") != None;
  SourceFile Result{
      .Path = Format.Path, .Origins = Format.Origins, .IsTemplate = Format.IsTemplate};
  bool InString = false;
  for (size_t I = 0; I < Text.size();) {
    const std::string_view Rest = Text.substr(I);
    const size_t From = Format.originOf(I).OriginOffset;
    const bool Doubled = (Used.Percent && Rest.starts_with("%%")) ||
                         (Used.Braces && (Rest.starts_with("{{") || Rest.starts_with("}}")));
    InString = Rest[0] != '\n' && InString != (Rest[0] == '"');
    Blank Found;
    if (Rest.starts_with("${") && !Rest.starts_with("${{")) {
      Found = braceBlank(Rest.substr(1));
      Found.Length += Found.Length ? 1 : 0;
    } else if (Rest[0] == '{' && Used.Braces && !Doubled) {
      Found = braceBlank(Rest);
    } else if (Rest[0] == '%' && !Doubled) {
      Found = percentBlank(Rest);
      const bool MayBeRemainder =
          Found.Name.empty() && Words.contains(Rest.substr(1, wordLength(Rest.substr(1))));
      const bool IsNumber = Rest.size() > 1 && Rest[1] >= '0' && Rest[1] <= '9';
      if (!Used.Percent && (InString || MayBeRemainder || IsNumber))
        Found = {};
    }
    if (Found.Length) {
      appendPlaceholder(Result, Found.Name, From);
      I += Found.Length;
      continue;
    }
    Result.IsTemplate |= Rest[0] == '$';
    Result.mark({Result.Text.size(), 0, From});
    Result.Text += Rest[0];
    I += Doubled ? 2 : 1;
  }
  return Result;
}

} // namespace kernlint
