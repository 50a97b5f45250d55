#include "kernlint/Host/Arithmetic.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace kernlint {
namespace {

/// Longer expressions are no constants that a person wrote, and might overflow the stack.
constexpr size_t MostWords = 400;

struct Operator {
  std::string_view Text;
  int Binds;
  MaybeInteger (*Apply)(int64_t, int64_t);
};

/// Operands are kept below this, so that no result overflows.
constexpr int64_t LargestOperand = int64_t{1} << 31;

#define KERNLINT_OPERATOR(MARK, BINDS, DEFINED)                                                    \
  Operator {                                                                                       \
    #MARK, BINDS,                                                                                  \
        [](int64_t A, int64_t B) { return (DEFINED) ? MaybeInteger(A MARK B) : std::nullopt; }     \
  }
constexpr std::array Operators = {
    KERNLINT_OPERATOR(||, 1, true),
    KERNLINT_OPERATOR(&&, 2, true),
    KERNLINT_OPERATOR(|, 3, true),
    KERNLINT_OPERATOR(^, 4, true),
    KERNLINT_OPERATOR(&, 5, true),
    KERNLINT_OPERATOR(==, 6, true),
    KERNLINT_OPERATOR(!=, 6, true),
    KERNLINT_OPERATOR(<, 7, true),
    KERNLINT_OPERATOR(>, 7, true),
    KERNLINT_OPERATOR(<=, 7, true),
    KERNLINT_OPERATOR(>=, 7, true),
    KERNLINT_OPERATOR(<<, 8, B >= 0 && B < 32),
    KERNLINT_OPERATOR(>>, 8, B >= 0 && B < 32),
    KERNLINT_OPERATOR(+, 9, true),
    KERNLINT_OPERATOR(-, 9, true),
    KERNLINT_OPERATOR(*, 10, true),
    KERNLINT_OPERATOR(/, 10, B != 0),
    KERNLINT_OPERATOR(%, 10, B != 0),
};
#undef KERNLINT_OPERATOR

bool namesInteger(std::string_view Word) {
  for (const std::string_view Prefix : {"cl_", "u"})
    Word.remove_prefix(Word.starts_with(Prefix) && Word != "unsigned" ? Prefix.size() : 0);
  Word.remove_suffix(Word.ends_with("_t") ? 2 : 0);
  Word = Word.substr(0, Word.find_first_of("1368"));
  return Word == "int" || Word == "long" || Word == "short" || Word == "size" || Word == "unsigned";
}

bool onlyConverts(std::string_view Callee) {
  return (namesInteger(Callee) && Callee != "size") || Callee == "static_cast" || Callee == "str" ||
         Callee.ends_with("STR") || mentions(Callee, {"to_string", "tostring", "stringif"});
}

class Calculator {
public:
  Calculator(std::span<const std::string_view> Words,
             const std::function<MaybeInteger(std::string_view)> &ValueOf,
             std::optional<bool> Undecided)
      : Words(Words), ValueOf(ValueOf), Undecided(Undecided) {}

  MaybeInteger run() {
    const MaybeInteger Value = choice();
    return At == Words.size() ? Value : std::nullopt;
  }

private:
  std::string_view peek(size_t Ahead = 0) const {
    return At + Ahead < Words.size() ? Words[At + Ahead] : "";
  }
  bool take(std::string_view Wanted) { return peek() == Wanted && ++At; }
  void skipTo(std::string_view Open, std::string_view Close) {
    for (int Depth = 1; Depth > 0 && At < Words.size(); ++At)
      Depth += (peek() == Open) - (peek() == Close);
  }

  MaybeInteger choice() {
    const MaybeInteger Test = binary(1);
    if (!take("?"))
      return Test;
    const MaybeInteger Then = choice();
    const MaybeInteger Else = take(":") ? choice() : std::nullopt;
    if (!Test && !Undecided)
      return std::nullopt;
    return (Test ? *Test != 0 : *Undecided) ? Then : Else;
  }

  MaybeInteger binary(int Least) {
    MaybeInteger Left = unary();
    for (;;) {
      const auto *Next = std::ranges::find(Operators, peek(), &Operator::Text);
      if (Next == Operators.end() || Next->Binds < Least)
        return Left;
      ++At;
      const MaybeInteger Right = binary(Next->Binds + 1);
      const auto Fits = [](MaybeInteger Each) {
        return Each && *Each <= LargestOperand && *Each >= -LargestOperand;
      };
      Left = Fits(Left) && Fits(Right) ? Next->Apply(*Left, *Right) : std::nullopt;
    }
  }

  MaybeInteger unary() {
    const std::string_view Mark = peek();
    if (take("!") || take("-") || take("~") || take("+")) {
      const MaybeInteger Value = unary();
      if (!Value || Mark == "+")
        return Value;
      return Mark == "!" ? *Value == 0 : Mark == "-" ? -*Value : ~*Value;
    }
    if (!take("("))
      return operand();
    size_t TypeWords = 0;
    while (namesInteger(peek(TypeWords)))
      ++TypeWords;
    if (TypeWords == 0 || peek(TypeWords) != ")" || peek() == "size")
      return bracketed();
    At += TypeWords + 1;
    return unary();
  }

  MaybeInteger bracketed() {
    const MaybeInteger Value = choice();
    if (take(")"))
      return Value;
    skipTo("(", ")");
    return std::nullopt;
  }

  MaybeInteger operand() {
    if (peek().empty() || !isWordByte(peek()[0]))
      return std::nullopt;
    std::string_view Name = Words[At++];
    bool Member = false;
    for (; (peek() == "::" || peek() == "." || peek() == "->") && !peek(1).empty(); At += 2) {
      Member |= peek() != "::";
      Name = peek(1);
    }
    // What is called as f<T>() is a template, and no comparison.
    if ((Name == "static_cast" || (peek(2) == ">" && peek(3) == "(")) && take("<"))
      skipTo("<", ">");
    if (onlyConverts(Name) && take("("))
      return bracketed();
    if (take("(") || take("[")) {
      skipTo(Words[At - 1], Words[At - 1] == "(" ? ")" : "]");
      return std::nullopt;
    }
    if (Member)
      return std::nullopt;
    if (Name == "true" || Name == "false")
      return Name == "true";
    return Name[0] >= '0' && Name[0] <= '9' ? integerIn(Name) : ValueOf(Name);
  }

  const std::span<const std::string_view> Words;
  const std::function<MaybeInteger(std::string_view)> &ValueOf;
  const std::optional<bool> Undecided;
  size_t At = 0;
};

} // namespace

std::vector<std::string_view> wordsOf(std::span<const HostToken> Tokens) {
  std::vector<std::string_view> Words;
  for (const HostToken &Each : Tokens) {
    if (!Words.empty() && Words.back().end() == Each.Text.begin()) {
      const std::string_view Both(Words.back().begin(), Each.Text.end());
      if (Both == "::" || Both == "->" || std::ranges::count(Operators, Both, &Operator::Text)) {
        Words.back() = Both;
        continue;
      }
    }
    Words.push_back(Each.Text);
  }
  return Words;
}

MaybeInteger integerIn(std::string_view Word) {
  const bool Hexadecimal = Word.starts_with("0x") || Word.starts_with("0X");
  Word = Word.substr(0, Word.find_last_not_of("uUlL") + 1).substr(Hexadecimal ? 2 : 0);
  int64_t Value = 0;
  const auto Read = std::from_chars(Word.begin(), Word.end(), Value,
                                    Hexadecimal             ? 16
                                    : Word.starts_with('0') ? 8
                                                            : 10);
  return Read.ec == std::errc() && Read.ptr == Word.end() ? MaybeInteger(Value) : std::nullopt;
}

MaybeInteger evaluate(std::span<const std::string_view> Words,
                      const std::function<MaybeInteger(std::string_view)> &ValueOf,
                      std::optional<bool> Undecided) {
  return Words.size() > MostWords ? std::nullopt : Calculator(Words, ValueOf, Undecided).run();
}

} // namespace kernlint
