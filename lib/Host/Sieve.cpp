// Quick looks at a file that tell whether it is worth parsing.
#include "kernlint/Host/Strings.h"
#include "kernlint/Host/Tokens.h"

#include <algorithm>
#include <cctype>

namespace kernlint {
namespace {

std::string lowered(std::string_view Text) {
  std::string Result(Text);
  std::ranges::transform(Text, Result.begin(), [](unsigned char C) { return std::tolower(C); });
  return Result;
}

} // namespace

FileKind kindOfFile(const std::string &Path) {
  const size_t Dot = Path.find_last_of("./");
  if (Dot == Path.npos || Dot == 0 || Path[Dot] == '/' || Path[Dot - 1] == '/')
    return FileKind::Other;
  const auto IsAmong = [Extension = lowered(std::string_view(Path).substr(Dot + 1))](
                           std::initializer_list<std::string_view> Known) {
    return std::ranges::find(Known, Extension) != Known.end();
  };
  return IsAmong({"cl", "opencl", "clcpp", "ocl", "clh"}) ? FileKind::OpenCl
         : IsAmong({"c", "cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx", "inc", "inl"})
             ? FileKind::C
         : IsAmong({"py"}) ? FileKind::Python
                           : FileKind::Other;
}

bool isLisp(std::string_view Text) {
  Text.remove_prefix(Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0);
  Text.remove_prefix(std::min(Text.find_first_not_of(Blanks), Text.size()));
  return (Text.starts_with(';') || Text.starts_with('(') || Text.starts_with("#|") ||
          Text.starts_with("#+") || Text.starts_with("#-") || Text.starts_with("#!")) &&
         kernelsNamedIn(Text).empty();
}

std::vector<std::string> kernelsNamedIn(std::string_view Text) {
  /// Attributes, quotes and line ends may come between the words, but not without limit.
  constexpr size_t Reach = 400;
  constexpr std::string_view Keyword = "kernel";
  std::vector<std::string> Names;
  for (size_t At = 0; (At = Text.find(Keyword, At)) != Text.npos; At += Keyword.size()) {
    const std::string_view Before = Text.substr(0, At);
    if (At > 0 && isWordByte(Before.back()) && !Before.ends_with("__") &&
        !Before.ends_with("\\n") && !Before.ends_with("\\t"))
      continue;
    const std::string_view Head = Text.substr(At + Keyword.size(), Reach);
    bool SawVoid = false;
    std::string_view Name;
    for (size_t I = 0, Depth = 0; I < Head.size() && (I > 0 || !isWordByte(Head[0])); ++I) {
      size_t End = I;
      while (End < Head.size() && isWordByte(Head[End]))
        ++End;
      const std::string_view Word = Head.substr(I, End - I);
      if (Head[I] == '\\') {
        ++I;
      } else if (Head[I] == '(' && Depth == 0 && SawVoid && Name != "__attribute__") {
        Names.emplace_back(Name);
        break;
      } else if (Head[I] == '(' || Head[I] == ')') {
        Depth += Head[I] == '(' ? 1 : -1;
      } else if (Head[I] == ';' || (!SawVoid && Depth == 0 && Word.size() > 1 && Word != "void" &&
                                    Word != "inline" && Word[0] > '_')) {
        break;
      } else if (!Word.empty()) {
        Name = Depth == 0 ? Word : Name;
        SawVoid |= Depth == 0 && Word == "void";
        I = End - 1;
      }
    }
  }
  return Names;
}

bool seemsToDefineKernel(std::string_view Text) {
  const std::vector<HostToken> Tokens = hostTokens(Text, /*Python=*/false);
  for (size_t I = 0; I + 1 < Tokens.size(); ++I) {
    const std::string_view Word = Tokens[I].Text;
    if (!Tokens[I].InDirective && (Word == "kernel" || Word == "__kernel" ||
                                   (Word.find("KERNEL") != Word.npos && Word != "WITHIN_KERNEL" &&
                                    Tokens[I + 1].Text == "void")))
      return true;
  }
  return false;
}

bool unwrapRawStrings(std::string &Text) {
  if (Text.find("R\"") == std::string::npos)
    return false;
  const std::vector<HostToken> Tokens = hostTokens(Text, /*Python=*/false);
  if (Tokens.empty() || !Tokens.front().Raw || !std::ranges::all_of(Tokens, [](auto &Each) {
        return Each.Raw || Each.Text == ";" || Each.Text == ",";
      }))
    return false;
  const auto Blank = [&](const char *From, const char *To) {
    std::fill_n(Text.begin() + (From - Text.data()), To - From, ' ');
  };
  for (const HostToken &Each : Tokens) {
    Blank(Each.Text.begin(), Each.Raw ? Each.Content.begin() : Each.Text.end());
    if (Each.Raw)
      Blank(Each.Content.end(), Each.Text.end());
  }
  return true;
}

} // namespace kernlint
