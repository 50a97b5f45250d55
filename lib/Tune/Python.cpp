#include "Python.h"

#include "Evaluation.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

#include <algorithm>

namespace kernlint {
namespace {

using llvm::StringRef;
using Texts = std::vector<std::string>;

/// Some operators repeat an operand, so the C can double in length with each level.
constexpr size_t LongestCode = 1 << 14;
constexpr size_t MostTokens = 1 << 14;
constexpr unsigned DeepestNesting = 64;

Texts tokensOf(StringRef Text) {
  static const llvm::Regex Token(R"(^([0-9]+\.?[0-9]*([eE][-+]?[0-9]+)?|[[:alpha:]_][[:alnum:]_]*|)"
                                 R"('[^']*'|"[^"]*"|\*\*|//|<<|>>|[<>=!]=|[][(),<>+*/%&|^~-]))");
  Texts Tokens;
  for (llvm::SmallVector<StringRef, 3> Found; !(Text = Text.ltrim()).empty();
       Text = Text.drop_front(Found[0].size())) {
    if (!Token.match(Text, &Found))
      throw Error("{} has no meaning here", inQuotes(Text.take_front(20)));
    if (Tokens.size() == MostTokens)
      throw Error("it is longer than the limit of {} tokens", MostTokens);
    Tokens.push_back(Found[0].str());
  }
  return Tokens;
}

struct Code {
  std::string Text;
  bool Real = false;
};

Code floorOf(const std::string &Real) {
  return {fmt::format("((long){0} - ({0} < (long){0}))", Real)};
}

/// Python rounds a quotient down, and its `/` is exact.
Code combine(const Code &A, const std::string &Operator, const Code &B) {
  const bool Real = A.Real || B.Real;
  const std::string Quotient = fmt::format("((double){} / {})", A.Text, B.Text);
  if (Operator == "/")
    return {Quotient, true};
  if (Operator == "//")
    return floorOf(Quotient);
  if (Operator == "%")
    return {Real ? fmt::format("({} - {} * {})", A.Text, B.Text, floorOf(Quotient).Text)
                 : fmt::format("(({0} % {1} + {1}) % {1})", A.Text, B.Text),
            Real};
  if (Operator != "**")
    return {fmt::format("({} {} {})", A.Text, Operator, B.Text), Real};
  if (A.Text == "2L")
    return {fmt::format("(1L << {})", B.Text)};
  constexpr unsigned HighestPower = 16;
  std::string Product = "0 / 0";
  for (unsigned Power = HighestPower + 1; Power-- > 0;)
    Product = fmt::format("{} == {} ? 1L{} : {}", B.Text, Power,
                          llvm::join(Texts(Power, " * " + A.Text), ""), Product);
  return {'(' + Product + ')', A.Real};
}

Code extreme(const std::string &Function, const std::vector<Code> &All) {
  Code Best = All.at(0);
  for (const Code &Each : llvm::drop_begin(All)) {
    Best = {fmt::format("({0} {1} {2} ? {0} : {2})", Best.Text, Function == "min" ? '<' : '>',
                        Each.Text),
            Best.Real || Each.Real};
    if (Best.Text.size() > LongestCode)
      throw Error("it is nested too deeply");
  }
  return Best;
}

Texts valuesOf(const Texts &Expressions) {
  Texts Values;
  for (const Scalar &Each : evaluateAlone(Expressions)) {
    std::string &Text = Values.emplace_back(toString(Each));
    if (std::holds_alternative<double>(Each) && Text.find_first_of(".en") == std::string::npos)
      Text += ".0";
  }
  return Values;
}

class Translator {
public:
  Translator(const std::string &Text, const PythonNames &Names)
      : Tokens(tokensOf(Text)), Names(Names) {}

  Code expression() {
    const auto Deeper = nested();
    Code Value = binary(0);
    if (!accept("if"))
      return Value;
    const Code Test = binary(0);
    expect("else");
    const Code Other = expression();
    return {fmt::format("({} ? {} : {})", Test.Text, Value.Text, Other.Text),
            Value.Real || Other.Real};
  }

  Texts list() {
    const auto Deeper = nested();
    Texts All;
    do {
      llvm::append_range(All, part());
      if (All.size() > MostValues)
        throw Error("it has more than the limit of {} values", MostValues);
    } while (accept("+"));
    return All;
  }

  void expect(StringRef Token) {
    if (!accept(Token))
      throw Error("{} is expected where it has {}", Token.empty() ? "its end" : inQuotes(Token),
                  peek().empty() ? "its end" : inQuotes(peek()));
  }

private:
  llvm::SaveAndRestore<unsigned> nested() {
    if (Depth == DeepestNesting)
      throw Error("it is nested too deeply");
    return {Depth, Depth + 1};
  }
  std::string peek() const { return Next < Tokens.size() ? Tokens[Next] : ""; }
  bool accept(StringRef Token) { return peek() == Token && (++Next, true); }

  /// From the loosest operators to the tightest.
  Code binary(size_t Level) {
    static const std::vector<Texts> Levels = {
        {"or"},       {"and"},    {"<", "<=", ">", ">=", "==", "!="},
        {"|"},        {"^"},      {"&"},
        {"<<", ">>"}, {"+", "-"}, {"*", "/", "//", "%"}};
    constexpr size_t Comparisons = 2;
    if (Level == Levels.size())
      return unary();
    bool Negated = false;
    const size_t Start = Next;
    while (Level == Comparisons && accept("not"))
      Negated = !Negated;
    const char *Prefix = Negated ? "!" : Next > Start ? "!!" : "";
    Code Left = binary(Level + 1);
    std::optional<Code> Middle;
    while (llvm::is_contained(Levels[Level], peek())) {
      const std::string Operator = Tokens[Next++];
      const Code Right = binary(Level + 1);
      if (Level < Comparisons)
        Left = {combine(Left, Operator == "or" ? "||" : "&&", Right).Text};
      else if (Level > Comparisons)
        Left = combine(Left, Operator, Right);
      else // In a chain, each operand is compared with the next.
        Left = {(Middle ? combine(Left, "&&", combine(*Middle, Operator, Right))
                        : combine(Left, Operator, Right))
                    .Text};
      Middle = Right;
      if (Left.Text.size() > LongestCode)
        throw Error("it is nested too deeply");
    }
    return *Prefix ? Code{fmt::format("({}{})", Prefix, Left.Text)} : Left;
  }

  Code unary() {
    const auto Deeper = nested();
    for (const char *Sign : {"-", "+", "~"})
      if (accept(Sign)) {
        const Code Operand = unary();
        return {fmt::format("({}{})", Sign, Operand.Text), Operand.Real};
      }
    const Code Base = primary();
    return accept("**") ? combine(Base, "**", unary()) : Base;
  }

  Code primary() {
    const std::string Word = peek();
    if (accept("(")) {
      const Code Inner = expression();
      expect(")");
      return Inner;
    }
    if (Word.empty() || !(llvm::isAlnum(Word.front()) || Word.front() == '_'))
      throw Error("a number or a name is expected where it has {}",
                  Word.empty() ? "its end" : inQuotes(Word));
    ++Next;
    if (llvm::isDigit(Word.front()))
      return isReal(Word) ? Code{Word, true} : Code{Word + 'L'};
    if (Word == "True" || Word == "False")
      return {Word == "True" ? "1" : "0"};
    if (accept("("))
      return call(Word);
    const auto Known = Names.find(Word);
    if (!accept("["))
      return {Word, Known != Names.end() && llvm::any_of(Known->second, isReal)};
    size_t Place = 0;
    if (Known == Names.end() || StringRef(peek()).getAsInteger(10, Place) ||
        Place >= Known->second.size())
      throw Error("{} has no element {}", inQuotes(Word), inQuotes(peek()));
    ++Next;
    expect("]");
    return {Known->second[Place]};
  }

  Code call(const std::string &Function) {
    const auto Known = Names.find(peek());
    const bool Extreme = Function == "min" || Function == "max";
    if (Extreme && Known != Names.end() && !Known->second.empty() && Next + 1 < Tokens.size() &&
        Tokens[Next + 1] == ")") {
      Next += 2;
      const Texts Values = valuesOf(Known->second);
      const auto [Least, Most] =
          std::ranges::minmax(Values, {}, [](auto &Each) { return std::stod(Each); });
      return {'(' + (Function == "min" ? Least : Most) + ')', isReal(Least) || isReal(Most)};
    }
    std::vector<Code> Arguments;
    do
      Arguments.push_back(expression());
    while (accept(","));
    expect(")");
    const std::string &First = Arguments.front().Text;
    if (Extreme)
      return extreme(Function, Arguments);
    if (Function == "int" || Function == "float")
      return {fmt::format("(({}){})", Function == "int" ? "long" : "double", First),
              Function != "int"};
    if (Function == "abs")
      return extreme("max", {Arguments.front(), {"(-" + First + ")"}});
    throw Error("the function {} is not one of min, max, abs, int and float", inQuotes(Function));
  }

  Texts part() {
    if (accept("list")) {
      expect("(");
      Texts Inner = list();
      expect(")");
      return Inner;
    }
    if (accept("range"))
      return range();
    const std::string Close = accept("(") ? ")" : (expect("["), "]");
    Texts Items;
    Texts Strings;
    for (; !accept(Close); separator(Close)) {
      if (const std::string Word = peek(); Word.starts_with('\'') || Word.starts_with('"'))
        Strings.push_back((++Next, Word.substr(1, Word.size() - 2)));
      else
        Items.push_back(expression().Text);
      if (Items.size() == 1 && accept("for"))
        Items = comprehension(Items.front());
    }
    if (!Items.empty() && !Strings.empty())
      throw Error("it mixes strings and numbers");
    return Strings.empty() ? valuesOf(Items) : Strings;
  }

  void separator(const std::string &Close) {
    if (peek() != Close)
      expect(",");
  }

  Texts comprehension(const std::string &Element) {
    const std::string Name = peek();
    ++Next;
    expect("in");
    const Texts Over = list();
    const std::string Test = accept("if") ? binary(0).Text : "1";
    Texts Tests;
    for (const std::string &Each : Over)
      Tests.push_back(pasted(Test, {{Name, Each}}));
    Texts Items;
    for (const auto [Each, Holds] : llvm::zip(Over, evaluateAlone(Tests)))
      if (isTrue(Holds))
        Items.push_back(pasted(Element, {{Name, Each}}));
    return Items;
  }

  Texts range() {
    expect("(");
    Texts Given;
    do
      Given.push_back("(long)" + expression().Text);
    while (accept(",") && Given.size() < 3);
    expect(")");
    if (Given.size() == 1)
      Given.insert(Given.begin(), "0L");
    Given.resize(3, "1L");
    const std::vector<Scalar> Ends = evaluateAlone(Given);
    const auto At = [&](size_t I) { return static_cast<double>(std::get<int64_t>(Ends[I])); };
    if (At(2) == 0 || (At(1) - At(0)) / At(2) > MostValues)
      throw Error("its range has more than the limit of {} values", MostValues);
    Texts Values;
    for (int64_t I = 0; static_cast<double>(I) < (At(1) - At(0)) / At(2); ++I)
      Values.push_back(std::to_string(std::get<int64_t>(Ends[0]) + I * std::get<int64_t>(Ends[2])));
    return Values;
  }

  static bool isReal(const std::string &Number) {
    return Number.find_first_of(".eE") != std::string::npos &&
           Number.find_first_not_of("0123456789.eE+-") == std::string::npos;
  }

  const Texts Tokens;
  const PythonNames &Names;
  size_t Next = 0;
  unsigned Depth = 0;
};

template <typename Read>
auto translate(const std::string &Text, const PythonNames &Names, Read Do) {
  try {
    Translator Reader(Text, Names);
    auto Result = Do(Reader);
    Reader.expect("");
    return Result;
  } catch (const Error &Failure) {
    throw Error("{} cannot be read: {}", inQuotes(Text), Failure.what());
  }
}

} // namespace

std::string toC(const std::string &Expression, const PythonNames &Names) {
  return translate(Expression, Names, [](Translator &Reader) { return Reader.expression().Text; });
}

std::vector<std::string> listFromPython(const std::string &Expression) {
  return translate(Expression, {}, [](Translator &Reader) { return Reader.list(); });
}

} // namespace kernlint
