#include "kernlint/Host/Definitions.h"

#include "kernlint/Host/Strings.h"

#include <algorithm>

namespace kernlint {
namespace {

constexpr size_t Nowhere = std::string_view::npos;
/// Stands in a string for what the host computes.
constexpr char Computed = '\x01';

std::string_view trimmed(std::string_view Text) {
  Text = Text.substr(0, Text.find_last_not_of(Blanks) + 1);
  return Text.substr(std::min(Text.find_first_not_of(Blanks), Text.size()));
}

/// The line up to this byte, as far as it can bear on a definition.
std::string_view leadUpTo(std::string_view Text, size_t At) {
  constexpr size_t Reach = 64;
  const std::string_view Before = Text.substr(At - std::min(At, Reach), std::min(At, Reach));
  return trimmed(Before.substr(Before.rfind('\n') + 1));
}

bool speaksOfMacros(std::string_view Name) {
  return mentions(Name, {"define", "defs", "macro", "constant", "replace"}) && Name != "defined";
}

class DefinitionReader {
public:
  DefinitionReader(std::string_view Name, HostValues &Host)
      : Name(Name), Host(Host), Code(Host.Code) {}

  std::vector<HostDefinition> run() && {
    for (const size_t At : Host.placesOf(Name)) {
      const size_t Earlier = Found.size();
      for (Taken.Pick = 0; Taken.Pick < HostValues::Picks; ++Taken.Pick)
        Code.isString(At) ? readString(At) : readWord(At);
      // A variable that is computed on some path says little with its other values.
      const auto Open = std::ranges::find(Found.begin() + Earlier, Found.end(),
                                          std::optional<std::string>(), &HostDefinition::Value);
      if (Open != Found.end()) {
        Found[Earlier] = HostDefinition(*Open);
        Found.resize(Earlier + 1);
      }
    }
    return std::move(Found);
  }

private:
  void add(HostDefinition Added) {
    if (std::ranges::none_of(Found, [&](const HostDefinition &Each) {
          return Each.Token == Added.Token && Each.Value == Added.Value;
        }))
      Found.push_back(std::move(Added));
  }

  void addPair(size_t At, size_t Value, std::string_view Holder, std::string Parameters = "") {
    add({.Parameters = std::move(Parameters),
         .Value = Host.spelled(Code.expressionAt(Value), Taken),
         .ForCompiler = speaksOfMacros(Holder),
         .Token = At});
  }

  void readWord(size_t At) {
    const std::string_view Callee = Code.text(Code.Opener[At] - 1);
    if (Code.Python && Code.text(Code.Opener[At]) == "(" && Code.assigns(At + 1) &&
        Code.text(Code.Opener[At] - 2) != "def")
      addPair(At, At + 2, Callee);
    else if (!Code.Python && Code.text(At - 1) == "(" && speaksOfMacros(Callee) &&
             !Code.Tokens[At].InDirective && (Code.text(At + 1) == "," || Code.text(At + 1) == ")"))
      addPair(At, Code.text(At + 1) == "," ? At + 2 : At, Callee);
  }

  void readString(size_t At) {
    const std::string_view Key = Code.Tokens[At].Content;
    if (Key.substr(0, Key.find('(')) != Name)
      return readText(At);
    const std::string_view Holder = Code.text(Code.Opener[At] - 1);
    const std::string Parameters(Key.substr(Name.size()));
    if (Code.text(At + 1) == "]" && Code.assigns(At + 2))
      addPair(At, At + 3, Holder, Parameters);
    else if ((Code.Python && Code.text(At + 1) == ":") ||
             (Code.text(At + 1) == "," && Code.Opener[At] + 1 == At &&
              Code.listIn(At - 1).size() == 2 &&
              (speaksOfMacros(Holder) || (Code.text(At - 2) != "=" && !Code.isWord(At - 2) &&
                                          !shouts(Code.Tokens[At + 2].Content)))))
      addPair(At, At + 2, Holder, Parameters);
  }

  /// The strings in the span, with what is spliced between them.
  std::string joined(TokenSpan Span) {
    std::string Text;
    for (size_t I = Span.First;
         I < Span.End && Code.text(I) != "%" && Code.text(I) != "." && Code.text(I) != ":";) {
      if (Code.Tokens[I].InDirective && !Code.Tokens[Span.First].InDirective) {
        ++I;
      } else if (Code.isString(I)) {
        Text += Code.content(I++);
      } else if (Code.joinerAt(I)) {
        I += Code.joinerAt(I);
      } else {
        const size_t First = I;
        while (I < Span.End && !Code.isString(I) && !Code.joinerAt(I) &&
               (I == First || !Code.Tokens[I].StartsLine || !Code.Tokens[I].InDirective))
          I = std::max(I, Code.Closer[I]) + 1;
        Text += Code.text(I - 1) == "endl"
                    ? "\n"
                    : Host.spelled({First, I}, Taken).value_or(std::string(1, Computed));
      }
    }
    return Text;
  }

  /// What fills the blanks of the format that starts at this token.
  std::vector<TokenSpan> fillings(size_t Format) const {
    size_t After = Format;
    while (Code.isString(After))
      ++After;
    if (Code.text(After) == "." && Code.isCall(After + 1))
      return Code.listIn(After + 2);
    if (Code.text(After) == "%")
      return Code.text(After + 1) == "(" ? Code.listIn(After + 1)
                                         : std::vector{Code.expressionAt(After + 1)};
    std::vector<TokenSpan> Rest = Code.listIn(Code.Opener[Format]);
    std::erase_if(Rest, [&](TokenSpan Each) { return Each.First < After; });
    return Rest;
  }

  /// `Blank` is one such as %d or {size}, and `Before` the format up to it.
  std::optional<std::string> filled(std::string_view Blank, std::string_view Before,
                                    size_t Format) {
    const std::string_view Inside = Blank.substr(1, Blank.find_first_of(":!}") - 1);
    if (Blank[0] == '{' && !Inside.empty()) {
      const std::optional<TokenSpan> Set =
          Code.Tokens[Format].Formatted ? Host.assigned(Inside, Format, Taken) : std::nullopt;
      return Set ? Host.spelled(*Set, Taken) : std::nullopt;
    }
    const std::vector<TokenSpan> All = fillings(Format);
    const size_t Which = std::ranges::count(Before, Blank[0]);
    if (Which >= All.size() || Blank.starts_with("%(") || Before.find("%%") != Nowhere)
      return std::nullopt;
    return Host.spelled(All[Which], Taken);
  }

  void addText(size_t Token, size_t Format, std::string_view Parameters, std::string_view Value,
               std::string_view Whole) {
    HostDefinition Added{.Parameters = std::string(Parameters), .Token = Token};
    const bool Braces = Value.starts_with('{') && Value.find_first_of(",; ") == Nowhere;
    if (Value.starts_with('%') || Braces)
      Added.Value = filled(Value, Whole.substr(0, Value.data() - Whole.data()), Format);
    else if (Value.find_first_of({"\x01$", 2}) == Nowhere && !mentions(Value, {"%d", "%s", "%u"}))
      Added.Value = Value;
    Added.IsFloat = !Added.Value && Value.ends_with('f');
    add(std::move(Added));
  }

  void readText(size_t At) {
    size_t First = At;
    while (Code.isString(First - 1) && !(Code.Python && Code.Opener[At] == Code.Tokens.size()))
      --First;
    // The macros of another program are no offer to this one.
    if (First == LastProgram)
      return;
    const size_t End = Code.expressionAt(At).End;
    const std::string Before = joined({First, At});
    std::string Joined = Before + joined({At, End});
    // The value is appended later.
    if (Joined.ends_with('='))
      Joined += Computed;
    if (!kernelsNamedIn(Joined).empty()) {
      LastProgram = First;
      return;
    }
    const std::string_view Text = Joined;
    const size_t Past = Before.size() + Code.content(At).size();
    for (size_t I = Before.size(); (I = findWord(Text, Name, I)) < Past; I += Name.size()) {
      const std::string_view Lead = leadUpTo(Text, I);
      std::string_view Rest = Text.substr(I + Name.size());
      const std::string_view Parameters =
          Rest.substr(0, Rest.starts_with('(') ? Rest.find(')') + 1 : 0);
      Rest.remove_prefix(Parameters.size());
      if (Lead.ends_with("-D") && !Rest.starts_with(Computed)) {
        const bool Quoted = Rest.starts_with("=\"") || Rest.starts_with("='");
        const std::string_view Ends = Quoted ? Rest.substr(1, 1) : Blanks;
        const std::string_view Value = Rest.starts_with('=') ? Rest.substr(Quoted ? 2 : 1) : "1";
        addText(At, First, Parameters, Value.substr(0, Value.find_first_of(Ends)), Text);
      } else if (Lead.ends_with("#define") && !Rest.starts_with(Computed)) {
        size_t Length = Rest.find('\n');
        while (Length != Nowhere && Length > 0 && Rest[Length - 1] == '\\')
          Length = Rest.find('\n', Length + 1);
        addText(At, First, Parameters, trimmed(Rest.substr(0, Length)), Text);
      } else if (const size_t Typedef = Lead.rfind("typedef ");
                 Typedef != Nowhere && Rest.starts_with(';') &&
                 Lead.find_first_of(";*}", Typedef) == Nowhere) {
        addText(At, First, "", trimmed(Lead.substr(Lead.find(' ', Typedef))), Text);
      }
    }
  }

  const std::string_view Name;
  HostValues &Host;
  const HostCode &Code;
  HostValues::Path Taken;
  size_t LastProgram = Nowhere;
  std::vector<HostDefinition> Found;
};

} // namespace

bool mayDefineMacros(std::string_view Text, bool Python) {
  for (size_t At = 0; (At = Text.find('#', At)) != Nowhere; ++At)
    if (Text.substr(At).starts_with("#define") && (Python || !leadUpTo(Text, At).empty()))
      return true;
  return std::ranges::any_of(std::initializer_list<std::string_view>{"-D", "\"typedef", "\"] ="},
                             [&](std::string_view Sign) { return Text.find(Sign) != Nowhere; });
}

bool mayDefine(std::string_view Text, std::string_view Name, bool Python) {
  for (size_t At = 0; (At = findWord(Text, Name, At)) != Nowhere; At += Name.size()) {
    const std::string_view Lead = leadUpTo(Text, At);
    if (Python || Lead.ends_with("-D") || Lead.ends_with('"') ||
        (Lead.ends_with("#define") && Lead != "#define") || Lead.find("\"typedef") != Nowhere ||
        (Lead.ends_with('(') && speaksOfMacros(Lead)))
      return true;
  }
  return false;
}

std::vector<HostDefinition> definitionsOf(std::string_view Name, HostValues &Host) {
  return DefinitionReader(Name, Host).run();
}

} // namespace kernlint
