#include "kernlint/Host/Tokens.h"

#include <algorithm>
#include <cstring>
#include <string>

namespace kernlint {
namespace {

class Scanner {
public:
  Scanner(std::string_view Text, bool Python)
      : Text(Text), Python(Python), At(Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0) {
  }

  std::vector<HostToken> run() {
    std::vector<HostToken> Found;
    // Hosts have a token for every five bytes or so, and growing the list costs more than they do.
    Found.reserve(Text.size() / 4);
    for (bool InDirective = false; skipSpace(); StartsLine = false) {
      InDirective = StartsLine ? Text[At] == '#' : InDirective;
      const size_t Start = At;
      HostToken Next = scan();
      Next.Text = Text.substr(Start, At - Start);
      Next.StartsLine = StartsLine;
      Next.InDirective = InDirective;
      Found.push_back(Next);
    }
    return Found;
  }

private:
  bool sees(std::string_view Wanted) const {
    return At < Text.size() && Text[At] == Wanted.front() && Text.substr(At).starts_with(Wanted);
  }
  size_t next(std::string_view Wanted, size_t From) const {
    return std::min(Text.find(Wanted, From), Text.size());
  }
  void moveTo(size_t Place) { At = std::min(Place, Text.size()); }

  bool skipSpace() {
    while (At < Text.size() && !isWordByte(Text[At])) {
      if (Text[At] == ' ')
        ++At;
      else if (sees(Python ? "#" : "//"))
        At = next("\n", At);
      else if (!Python && sees("/*"))
        moveTo(next("*/", At + 2) + 2);
      else if (sees("\\\n") || sees("\\\r\n"))
        At = next("\n", At) + 1;
      else if (Blanks.find(Text[At]) != std::string_view::npos)
        StartsLine |= Text[At++] == '\n';
      else
        break;
    }
    return At < Text.size();
  }

  HostToken scan() {
    const size_t Start = At;
    while (At < Text.size() && isWordByte(Text[At]))
      ++At;
    const std::string_view Prefix = Text.substr(Start, At - Start);
    const bool IsPrefix = (sees("\"") || sees("'")) && Prefix.size() <= 3 &&
                          Prefix.find_first_not_of(Python ? "rRbBfFuU" : "uUL8R") == Prefix.npos;
    if (IsPrefix && !Python && Prefix.ends_with('R') && sees("\""))
      return rawString();
    if (IsPrefix)
      return quoted(Prefix);
    // A quote after digits only groups them.
    const bool GroupsDigits = !Prefix.empty() && Prefix[0] <= '9' && sees("'");
    At += Prefix.empty() || GroupsDigits ? 1 : 0;
    return {Prefix.empty() ? HostToken::Kind::Mark : HostToken::Kind::Word};
  }

  HostToken rawString() {
    constexpr size_t LongestDelimiter = 16;
    const size_t Length = Text.substr(At + 1, LongestDelimiter + 1).find('(');
    if (Length == std::string_view::npos)
      return {HostToken::Kind::Word};
    const std::string Closing = ")" + std::string(Text.substr(At + 1, Length)) + '"';
    const size_t Start = At + Length + 2;
    const size_t End = next(Closing, Start);
    moveTo(End + Closing.size());
    return {.Is = HostToken::Kind::String, .Content = Text.substr(Start, End - Start), .Raw = true};
  }

  HostToken quoted(std::string_view Prefix) {
    const std::string Triple(3, Text[At]);
    const std::string Quote = Python && sees(Triple) ? Triple : Triple.substr(2);
    const size_t Start = At += Quote.size();
    while (At < Text.size() && !sees(Quote) && (Quote.size() > 1 || Text[At] != '\n'))
      moveTo(At + (sees("\\\r\n") ? 3 : sees("\\") ? 2 : 1));
    const HostToken Found{.Is = Python || Quote == "\"" ? HostToken::Kind::String
                                                        : HostToken::Kind::Mark,
                          .Content = Text.substr(Start, At - Start),
                          .Raw = Prefix.find_first_of("rR") != Prefix.npos,
                          .Formatted = Prefix.find_first_of("fF") != Prefix.npos};
    At += sees(Quote) ? Quote.size() : 0;
    return Found;
  }

  std::string_view Text;
  bool Python;
  size_t At;
  bool StartsLine = true;
};

} // namespace

std::vector<HostToken> hostTokens(std::string_view Text, bool Python) {
  return Scanner(Text, Python).run();
}

std::vector<std::string_view> wordsIn(std::string_view Text) {
  std::vector<std::string_view> Words;
  for (const auto *Next = Text.begin(); Next != Text.end();) {
    const auto *First = std::find_if(Next, Text.end(), isWordByte);
    Next = std::find_if_not(First, Text.end(), isWordByte);
    if (First != Next)
      Words.emplace_back(First, Next);
  }
  return Words;
}

size_t findWord(std::string_view Text, std::string_view Word, size_t From) {
  // memmem is several times quicker than find, and whole checkouts go through here.
  while (From < Text.size() && !Word.empty()) {
    const void *Found = memmem(Text.data() + From, Text.size() - From, Word.data(), Word.size());
    if (!Found)
      break;
    const size_t At = static_cast<const char *>(Found) - Text.data();
    From = At + Word.size();
    if ((At == 0 || !isWordByte(Text[At - 1]) || Text.substr(0, At).ends_with("-D")) &&
        (From == Text.size() || !isWordByte(Text[From])))
      return At;
  }
  return Text.npos;
}

bool mentions(std::string_view Text, std::initializer_list<std::string_view> Parts) {
  return std::ranges::any_of(Parts, [&](std::string_view Part) {
    return !std::ranges::search(Text, Part, {}, [](char Byte) -> char {
              return Byte >= 'A' && Byte <= 'Z' ? Byte | 32 : Byte;
            }).empty();
  });
}

bool shouts(std::string_view Name) {
  const auto Has = [&](char First, char Last) {
    return std::ranges::any_of(Name, [&](char Byte) { return Byte >= First && Byte <= Last; });
  };
  return Name.starts_with('$') ||
         (Name.size() > 2 && !Has('a', 'z') && Has('A', 'Z') && Name[0] > '9');
}

} // namespace kernlint
