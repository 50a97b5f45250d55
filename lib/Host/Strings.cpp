#include "kernlint/Host/Strings.h"

#include "Literals.h"
#include "kernlint/Host/Code.h"

#include <algorithm>
#include <set>

namespace kernlint {
namespace {

using Kind = HostToken::Kind;

/// Tokens in a value that is spliced between two strings.
constexpr size_t LongestSplice = 40;

bool bracesPairUp(std::string_view Text) {
  return std::ranges::count(Text, '{') == std::ranges::count(Text, '}') &&
         Text.find('{') != Text.npos;
}

/// Joins each run of strings that the host joins.
class Gatherer : HostCode {
public:
  Gatherer(const SourceFile &Host, bool Python) : HostCode(Host.Text, Python), Host(Host) {
    for (size_t I = 0; I < Tokens.size(); ++I)
      if (takesCode(I))
        Stringifiers.insert(text(I));
  }

  std::vector<SourceFile> run() {
    std::vector<SourceFile> Found;
    for (size_t I = 0; I < Tokens.size();) {
      if (Tokens[I].Is != Kind::String && !stringifies(I)) {
        InCode |= text(I) == "__kernel" || (text(I) == "kernel" && text(I + 1) == "void");
        ++I;
        continue;
      }
      const size_t First = I;
      Program = {Host.Path};
      Used = {};
      I = gather(I);
      if (isDocstring(First, I) || kernelsNamedIn(Program.Text).empty() ||
          Program.Text.find('{') == std::string::npos)
        continue;
      const size_t After = text(I) == ")" ? I + 1 : I;
      const std::string_view Callee = text(Opener[First] - 1);
      Used.Percent = (Python && text(After) == "%") || Callee.ends_with("printf");
      Used.Braces |= text(After) == "." && text(After + 1) == "format";
      Program.Origins = {Host};
      Found.push_back(nameThePlaceholders(Program, Used));
      Found.back().IsTemplate |= !bracesPairUp(Found.back().Text);
      if (!seemsToDefineKernel(Found.back().Text))
        Found.pop_back();
    }
    return Found;
  }

  std::vector<SourceFile> allCode() {
    std::vector<SourceFile> Found;
    for (size_t I = 0; I < Tokens.size();) {
      const size_t First = I;
      Program = {Host.Path};
      I = isPiece(I) ? gather(I) : I + 1;
      if (Program.Text.find_first_of(";{") != std::string::npos && !isDocstring(First, I))
        Found.push_back(std::move(Program));
    }
    return Found;
  }

  /// A kernel stands outside any string.
  bool InCode = false;

private:
  /// A macro whose argument is code: STRINGIFY(kernel void f() { ... }).
  bool takesCode(size_t I) const {
    if (Python || !isCall(I) || Tokens[I].InDirective || Tokens[I + 2].Is == Kind::String)
      return false;
    const std::string_view Last = text(Closer[I + 1] - 1);
    const bool Shouts = std::ranges::none_of(text(I), [](char C) { return C >= 'a' && C <= 'z'; });
    return (Last == "}" || Last == ";") &&
           (Shouts || text(I + 2) == "__kernel" || text(I + 2) == "kernel");
  }

  /// Such a macro may also take any shred of code, where its text is joined to more.
  bool stringifies(size_t I) const {
    return takesCode(I) || (Stringifiers.contains(text(I)) && isCall(I) && !Tokens[I].InDirective &&
                            (text(I - 1) == "+" || text(Closer[I + 1] + 1) == "+"));
  }
  bool isPiece(size_t I) const { return isString(I) || stringifies(I); }

  bool isDocstring(size_t First, size_t End) const {
    return Python && Opener[First] == Tokens.size() && Tokens[First].StartsLine &&
           (End == Tokens.size() || Tokens[End].StartsLine);
  }

  /// The string after `+ value +`, if that is what starts at this token.
  size_t afterSplice(size_t I) const {
    for (size_t At = I; joinerAt(I) && At < std::min(I + LongestSplice, Tokens.size()); ++At) {
      if (joinerAt(At) && isPiece(At + joinerAt(At)))
        return At + joinerAt(At);
      if (text(At) == ";" || text(At) == "," || text(At) == "=" || closes(text(At)))
        break;
      At = std::max(At, Closer[At]);
    }
    return 0;
  }

  /// A list holds one line in each string, until a kernel is whole and the next one starts.
  bool continuesList(size_t I) const {
    return text(I) == "," && isString(I + 1) && text(Opener[I]) == (Python ? "[" : "{") &&
           (Program.Text.ends_with('\n') || Tokens[I + 1].StartsLine);
  }

  size_t gather(size_t I) {
    const bool Directive = Tokens[I].InDirective;
    for (const size_t First = I; I < Tokens.size();) {
      const HostToken &Next = Tokens[I];
      const bool Bare = Python ? Opener[I] == Tokens.size() : Directive || Next.InDirective;
      if (I > First && Next.StartsLine && Bare)
        break;
      if (Next.Is == Kind::String) {
        appendLiteral(Program, Tokens[I++], Host.Text);
        Used.Braces |= Next.Formatted;
      } else if (stringifies(I)) {
        appendCode(I + 1);
        I = Closer[I + 1] + 1;
      } else if (const size_t Resumed = afterSplice(I)) {
        if (const size_t Value = I + joinerAt(I); Value < Resumed)
          appendPlaceholder(Program, nameIn(Value, Resumed), offsetOf(text(Value)));
        I = Resumed;
      } else if (continuesList(I)) {
        ++I;
        if (!Program.Text.ends_with('\n'))
          Program.Text += '\n';
      } else if (const size_t After = isCall(I) ? Closer[I + 1] + 1 : I + 1;
                 !Python && Next.Is == Kind::Word && isPiece(After)) {
        appendPlaceholder(Program, nameIn(I, After), offsetOf(Next.Text));
        I = After;
      } else {
        break;
      }
    }
    return I;
  }

  std::string_view nameIn(size_t First, size_t End) const {
    while (End > First && Tokens[End - 1].Is != Kind::Word)
      --End;
    return End > First ? text(End - 1) : "";
  }

  /// Authors write \n before a directive, which the stringified text turns into a line end.
  void appendCode(size_t Open) {
    // A directive in a string of its own ends there, or the host could not build it.
    if (isString(Open - 3) && Tokens[Open - 3].Content.starts_with('#'))
      Program.Text += '\n';
    const size_t Start = Program.Text.size();
    appendLiteral(Program, {.Content = {text(Open).end(), text(Closer[Open]).begin()}, .Raw = true},
                  Host.Text);
    for (size_t I = Open; I < Closer[Open]; ++I)
      if (text(I) == "\\" && text(I + 1).starts_with('n'))
        Program.Text.replace(Start + (text(I).begin() - text(Open).end()), 2, " \n");
    Program.Text += '\n';
  }

  const SourceFile &Host;
  std::set<std::string_view> Stringifiers;
  SourceFile Program;
  Formatting Used;
};

/// A .cl file that a host includes starts with a string, or with a macro that makes one.
bool isQuoted(std::string_view Text) {
  constexpr size_t Head = 8192;
  const std::vector<HostToken> Tokens = hostTokens(Text.substr(0, Head), /*Python=*/false);
  return !Tokens.empty() && (Tokens[0].Is == Kind::String ||
                             (Tokens.size() > 1 && Tokens[0].Text.find("STRING") != Text.npos &&
                              Tokens[1].Text == "("));
}

} // namespace

std::vector<SourceFile> programsIn(SourceFile File) {
  const FileKind Is = kindOfFile(File.Path);
  const bool Hosts = Is == FileKind::C || Is == FileKind::Python;
  if (Hosts ? kernelsNamedIn(File.Text).empty() : isLisp(File.Text))
    return {};
  if ((Is != FileKind::Python && unwrapRawStrings(File.Text)) || (!Hosts && !isQuoted(File.Text)))
    return {std::move(File)};
  Gatherer Strings(File, Is == FileKind::Python);
  std::vector<SourceFile> Found = Strings.run();
  if (Found.empty() && Is != FileKind::Python && Strings.InCode)
    return {std::move(File)};
  return Found;
}

std::vector<SourceFile> codeIn(SourceFile File) {
  const FileKind Is = kindOfFile(File.Path);
  if ((Is != FileKind::Python && unwrapRawStrings(File.Text)) ||
      (Is == FileKind::OpenCl && !isQuoted(File.Text)))
    return {std::move(File)};
  std::vector<SourceFile> Found = Gatherer(File, Is == FileKind::Python).allCode();
  // Hosts and kernels share headers.
  if (Is == FileKind::C && std::ranges::all_of(Found, [](const SourceFile &Each) {
        return kernelsNamedIn(Each.Text).empty();
      }))
    Found.push_back(std::move(File));
  return Found;
}

} // namespace kernlint
