// Reads what an unknown name is from the tokens around it, since Clang's tree has given up there.
#include "Recovery/Unknowns.h"

#include "kernlint/Host/Tokens.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <fmt/format.h>

#include "kernlint/Language/Builtins.h"

namespace kernlint {
namespace {

using llvm::StringRef;
using Texts = std::initializer_list<StringRef>;

/// Tokens to look through for the bracket around a use, or the end of a call.
constexpr size_t Reach = 200;
constexpr size_t MostUses = 200;
constexpr const char *FullBarrier = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)";

bool isSwizzle(StringRef Text) {
  static const llvm::Regex Pattern("^([xyzw]{1,4}|[sS][0-9a-fA-F]+|lo|hi|even|odd)$");
  return Pattern.match(Text);
}

/// The scalar that a name such as uint8_t, s16 or float32 spells out; empty for any other name.
std::string spelledScalar(StringRef Lower) {
  static const llvm::Regex Pattern("^_*([usif]|[us]?int|fp|float)(8|16|32|64)(_t)?$");
  llvm::SmallVector<StringRef, 4> Parts;
  if (!Pattern.match(Lower, &Parts))
    return "";
  const StringRef Kind = Parts[1];
  const StringRef Bits = Parts[2];
  // INT8 and FLOAT16 are more likely vectors.
  if (Kind.size() > 2 && Parts[3].empty() && (Bits == "8" || Bits == "16"))
    return "";
  if (Kind.starts_with("f"))
    return Bits == "64" ? "double" : Bits == "32" ? "float" : "half";
  return std::string(Kind.starts_with("u") ? "u" : "") + (Bits == "8"    ? "char"
                                                          : Bits == "16" ? "short"
                                                          : Bits == "32" ? "int"
                                                                         : "long");
}

class Reader {
public:
  Reader(const std::string &Name, llvm::ArrayRef<Word> Words, llvm::ArrayRef<size_t> Uses)
      : Name(Name), Lower(StringRef(Name).lower()), Words(Words), Uses(Uses) {}

  Unknown run() && {
    if (isSplice())
      splice();
    if (anyUse(&Reader::wrapsCode))
      passOn();
    if (anyUse(&Reader::qualifies))
      qualifier();
    if (anyUse(&Reader::namesType))
      type();
    if (anyUse([&](size_t At) { return is(At + 1, {"("}); }))
      function();
    if (anyUse([&](size_t At) { return is(At + 1, {"["}); }))
      table();
    value();
    // What is tested only by sizeof, or passed to a macro, can still be a type.
    if (!anyUse(&Reader::namesType))
      define({"float", "int"});
    define({""});
    return std::move(Result);
  }

  /// Whether a use is one that only a macro can have, though Clang would not call it unknown.
  bool mustBeMacro() const {
    return isSplice() || anyUse([&](size_t At) {
             return wrapsCode(At) || ((at(At - 1).IsType || is(At - 1, {"*"})) &&
                                      at(At + 1).IsName && is(At + 2, {"(", ",", ")"}));
           });
  }

  bool isSplice() const {
    return !Uses.empty() && llvm::all_of(Uses, [&](size_t At) {
      return (standsAlone(At) && !wrapsCode(At)) || followsParameter(At);
    });
  }

private:
  /// It makes up a line of a body, with no semicolon.
  bool standsAlone(size_t At) const {
    const size_t Next = is(At + 1, {"("}) ? after(At + 1) : At + 1;
    const bool Follows = startsStatement(At) || is(At - 1, {")"}) || shouts(at(At - 1).Text);
    return at(At).InBraces && at(At).StartsLine && Follows && at(Next).StartsLine &&
           (is(Next, {"}"}) || isWordByte(at(Next).Text.front())) &&
           (Next > At + 1 || !is(Next, {"}"}) || !is(At - 1, {"{"}) || !is(At - 2, {"="}));
  }
  bool followsParameter(size_t At) const {
    const bool Typed = at(At - 2).IsType || is(At - 2, {"*", "restrict"}) ||
                       (at(At - 2).IsName && !shouts(at(At - 2).Text));
    return !at(At).InBraces && is(At + 1, {")", ","}) && at(At - 1).IsName &&
           !shouts(at(At - 1).Text) && Typed;
  }
  void splice() {
    const std::string Barrier = FullBarrier + std::string(";");
    if (is(Uses.front() + 1, {"("})) {
      declare("a macro that leaves nothing", fmt::format("#define {}(...)", Name));
    } else {
      if (named({"barrier", "sync"}))
        define({Barrier});
      define({""});
      Result.Rivals = {macroChoice(Name, at(Uses.front()).InBraces ? Barrier : "")};
    }
    for (Choice &Each : Result.Choices)
      Each.Adds.FakesFunctions = true;
  }

  bool wrapsCode(size_t At) const {
    for (size_t I = At + 2, End = is(At + 1, {"("}) ? after(At + 1) : 0; I < End; ++I)
      if (is(I, {";", "{"}))
        return !is(At + 3, {"{"}) && !at(At - 1).IsType;
    return false;
  }
  void passOn() {
    declare("a macro that passes its argument on",
            fmt::format("#define {}(...) __VA_ARGS__", Name));
    Result.Choices.back().Adds.FakesFunctions = true;
  }

  const Word &at(size_t I) const {
    static const Word Nothing;
    return I < Words.size() ? Words[I] : Nothing;
  }
  bool is(size_t I, Texts Any) const { return llvm::is_contained(Any, at(I).Text); }
  bool named(Texts Parts) const {
    return llvm::any_of(Parts, [&](StringRef Part) { return StringRef(Lower).contains(Part); });
  }
  /// As `named`, but only whole words count: "int" is in KeyInt and int_t, and not in Interp.
  bool hasWord(Texts Any) const {
    const std::string Snake = llvm::convertToSnakeFromCamelCase(Name);
    return llvm::any_of(llvm::split(Snake, '_'), [&](StringRef Part) {
      return llvm::is_contained(Any, Part.trim("$0123456789"));
    });
  }
  template <typename Test> bool anyUse(Test Holds) const {
    return llvm::any_of(Uses, [&](size_t At) {
      if constexpr (std::is_member_pointer_v<Test>)
        return (this->*Holds)(At);
      else
        return Holds(At);
    });
  }
  bool isQualifier(size_t I) const {
    return at(I).Text.ltrim('_').equals_insensitive("const") ||
           llvm::is_contained(Texts{"global", "local", "constant", "private", "volatile", "kernel",
                                    "inline", "static", "restrict", "read_only", "write_only"},
                              at(I).Text.trim('_'));
  }

  /// The bracket that is open at this token, or the start of its statement.
  size_t opener(size_t From) const {
    size_t At = From - 1;
    for (int Depth = 0; At < From && From - At < Reach; --At) {
      Depth += is(At, {")", "]"}) ? 1 : is(At, {"(", "["}) ? -1 : 0;
      if (Depth < 0 || is(At, {"{", "}"}))
        break;
      if (is(At, {";"}) && !is(opener(At), {"("}))
        break;
    }
    return At;
  }
  size_t after(size_t Open) const {
    size_t At = Open;
    for (int Depth = 0;
         At - Open < Reach && (Depth += is(At, {"(", "["}) - is(At, {")", "]"})) > 0;)
      ++At;
    return At + 1;
  }
  bool within(size_t At, Texts Calls) const { return is(opener(At) - 1, Calls); }
  bool startsStatement(size_t At) const { return At == 0 || is(At - 1, {";", "{", "}"}); }

  bool qualifies(size_t At) const {
    const bool Declares = at(At + 1).IsName && (at(At + 2).IsName || is(At + 2, {"*"}));
    return at(At + 1).IsType || Declares ||
           (isQualifier(At + 1) && !at(At + 2).IsName && !is(At + 2, {"*"})) ||
           ((is(At - 1, {"*"}) || at(At - 1).IsType) && at(At + 1).IsName) ||
           is(At + 1, {"typedef", "struct", "for", "__attribute__"});
  }

  bool namesType(size_t At) const {
    const bool Cast = is(At - 1, {"("}) && is(At + 1, {")"}) && !at(At - 2).IsName &&
                      !is(At - 2, {"if", "while", "switch"}) &&
                      (at(At + 2).IsName || is(At + 2, {"(", "0", "1"}));
    return at(At + 1).IsName || isQualifier(At + 1) || isQualifier(At - 1) ||
           is(At - 1, {"typedef"}) || Cast ||
           (is(At + 1, {"*"}) && (startsStatement(At) || is(At + 2, {")", "restrict", "const"}))) ||
           (is(At - 2, {"sizeof", "vec_step"}) && is(At + 1, {")"}));
  }

  bool needsInteger(size_t First, size_t End) const {
    const Texts Operators = {"%", "&", "|", "^", "<<", ">>", "++", "--", "~"};
    return is(opener(First), {"["}) || is(First - 1, Operators) || is(End, Operators) ||
           (is(First - 1, {"="}) &&
            is(First - 3, {"int", "uint", "unsigned", "size_t", "long", "ulong"}));
  }

  void define(std::initializer_list<std::string> Values) {
    for (const std::string &Value : Values)
      Result.Choices.push_back(macroChoice(Name, Value));
  }
  void declare(const std::string &What, const std::string &Code) {
    Result.Choices.push_back(
        {fmt::format("'{}' is {}", Name, What), "", {.Preamble = Code + '\n'}});
  }

  void qualifier() {
    if (named({"kernel"}) && !named({"within"}))
      define({"__kernel"});
    for (const char *Space : {"global", "local", "constant", "restrict"})
      if (named({Space}))
        define({fmt::format("__{}", Space)});
    if (named({"overload"}))
      define({"__attribute__((overloadable))"});
    define({"", "__global", "__attribute__((overloadable))"});
  }

  /// The members that are picked from this type's variables, each with a declaration.
  std::map<std::string, std::string> members(bool AllIntegers) {
    for (size_t At : Uses) {
      for (++At; isQualifier(At) || is(At, {"*"});)
        ++At;
      if (at(At).IsName)
        Result.Typed.insert(at(At).Text.str());
    }
    std::map<std::string, std::string> Found;
    std::set<std::string> Integers;
    for (size_t At = 0; At < Words.size() && !Result.Typed.empty(); ++At) {
      if (!at(At).IsName || !is(At + 1, {"[", ".", "->"}) ||
          !Result.Typed.contains(at(At).Text.str()))
        continue;
      const size_t Dot = is(At + 1, {"["}) ? after(At + 1) : At + 1;
      if (!is(Dot, {".", "->"}) || !at(Dot + 1).IsName)
        continue;
      const std::string Member = at(Dot + 1).Text.str();
      const size_t End = is(Dot + 2, {"["}) ? after(Dot + 2) : Dot + 2;
      if (AllIntegers || needsInteger(At, End))
        Integers.insert(Member);
      const char *Type = is(End, {"."}) ? "float4" : Integers.contains(Member) ? "int" : "float";
      if (!Found[Member].starts_with("float4"))
        Found[Member] = fmt::format("{} {}{};", Type, Member, End > Dot + 2 ? "[16]" : "");
    }
    return Found;
  }

  void type() {
    const std::map<std::string, std::string> Members = members(/*AllIntegers=*/false);
    if (!llvm::all_of(llvm::make_first_range(Members), isSwizzle))
      for (const auto &Each : {Members, members(/*AllIntegers=*/true)})
        declare("a struct with the members used",
                fmt::format("typedef struct {{ {} }} {};",
                            llvm::join(llvm::make_second_range(Each), " "), Name));
    if (const std::string Spelled = spelledScalar(Lower); !Spelled.empty())
      define({Spelled});
    const std::string Base =
        named({"uint", "u32", "unsigned"}) ? "uint"
        : named({"u64", "ulong"})          ? "ulong"
        : named({"u8", "byte", "uchar"})   ? "uchar"
        : hasWord({"int", "ind", "dim"}) || named({"index", "idx", "size", "count", "integer"})
            ? "int"
            : "float";
    const bool Flat = llvm::all_of(llvm::make_first_range(Members),
                                   [](StringRef Each) { return Each == "x" || Each == "y"; });
    if (StringRef("2348").contains(Name.back()) && !llvm::isDigit(Name[Name.size() - 2]) &&
        Base == "float")
      define({Base + Name.back()});
    if (!Members.empty())
      define({Base + (Flat ? "2" : "4")});
    define({Base, Base == "float" ? "int" : "float", "float4", "uint", "int4", "float2", "uchar",
            "float16"});
    Result.Rivals = {macroChoice(Name, "uchar"), macroChoice(Name, "ulong")};
  }

  /// Its body is unknown, so the analysis takes nothing for granted across a call.
  void function() {
    const size_t First = Result.Choices.size();
    const auto Returns = [&](const std::string &Type, const std::string &Call) {
      declare("a function whose body is elsewhere",
              fmt::format("{}#define {}{}", variadicFunction(Type, Name), Name,
                          fmt::format(fmt::runtime(Call), Name)));
    };
    const std::string Plain = "(...) {}(0, ##__VA_ARGS__)";
    const auto Converted = [&](const std::string &Type) {
      Returns("__private void *", "(...) (*(__private " + Type + " *){}(0, ##__VA_ARGS__))");
    };
    if (anyUse([&](size_t At) { return needsInteger(At, after(At + 1)); }))
      Returns("int", Plain);
    for (const size_t At : Uses.take_front(2))
      if (is(At - 1, {"="}) && (at(At - 3).IsType || at(At - 3).IsName) &&
          !is(At - 3, {"float", "int"}))
        Converted(at(At - 3).Text.str());
    Returns("float", Plain);
    Returns("__private void *",
            "(a, ...) (*(__private __typeof__((a) + 0) *){}(0, a, ##__VA_ARGS__))");
    for (const char *Type : {"int", "float4", "float2", "__global float *"})
      Returns(Type, Plain);
    if (anyUse([&](size_t At) { return after(At + 1) == At + 4; }))
      passOn();
    declare("a macro that leaves nothing", fmt::format("#define {}(...)", Name));
    declare("a macro that gives 0", fmt::format("#define {}(...) 0", Name));
    for (Choice &Each : llvm::drop_begin(Result.Choices, First))
      Each.Adds.FakesFunctions = true;
  }

  void table() {
    for (const char *Shape : {"float {}[]", "int {}[]", "float {}[][16]"})
      declare("a constant table",
              "extern __constant " + fmt::format(fmt::runtime(Shape), Name) + ";");
  }

  std::string usualNumber() const {
    const auto InBrackets = [&](size_t At) { return is(opener(At), {"["}); };
    const bool Sizes = anyUse([&](size_t At) {
      return InBrackets(At) &&
             (at(opener(At) - 2).IsType || at(opener(At) - 2).IsName || is(opener(At) - 1, {"]"}));
    });
    const bool Square = anyUse([&](size_t At) {
      return (InBrackets(At) && (is(opener(At) - 1, {"]"}) || is(after(opener(At)), {"["}))) ||
             (is(At + 1, {"*"}) && is(At + 2, {Name})) ||
             (within(At, {"reqd_work_group_size"}) && !is(opener(At) + 3, {"1"}));
    });
    // Labels have to differ from each other.
    for (const size_t At : Uses)
      if (is(At - 1, {"case"}))
        return std::to_string(llvm::count_if(Words.take_front(At),
                                             [](const Word &Each) { return Each.Text == "case"; }));
    if (anyUse([&](size_t At) {
          return (is(At - 2, {"if"}) && is(At + 1, {")"})) ||
                 (is(At + 1, {"?"}) && is(At - 1, {"(", "="}));
        }))
      return "1";
    if (named({"zero"}) || hasWord({"init"}))
      return "0";
    if (hasWord({"one", "is", "use", "has", "dilation"}) ||
        (hasWord({"stride"}) && hasWord({"width", "height"})))
      return "1";
    if (!Sizes && hasWord({"filter", "ker", "kernel"}))
      return "3";
    // The least index that any array of several has.
    if (!Sizes && anyUse([&](size_t At) { return is(At - 1, {"["}) && is(At + 1, {"]"}); }))
      return "1";
    if (named({"radius", "box", "edge", "chan", "vec", "unroll", "cn"}))
      return "4";
    if (Square || named({"tile"}))
      return "16";
    // One factor of an array's size.
    if (Sizes && anyUse([&](size_t At) {
          const size_t Other = is(At - 1, {"*"}) ? At - 2 : is(At + 1, {"*"}) ? At + 2 : At;
          return InBrackets(At) && Other != At && at(Other).Text.size() > 1;
        }))
      return "8";
    if (Sizes || named({"group", "wg", "local", "block", "thread"}))
      return "64";
    if (anyUse([&](size_t At) {
          const size_t Operand = is(At - 1, {")"}) && at(At - 2).IsType ? At - 3 : At;
          return is(Operand - 1, {"<", ">=", "<="}) && within(At, {"if"});
        }) ||
        named({"width", "height", "size", "cols", "rows", "len"}))
      return "1024";
    // What is divided up has to leave something.
    if (anyUse([&](size_t At) { return is(At + 1, {"/", ">>"}) || is(At - 1, {"%"}); }))
      return "64";
    return "4";
  }

  void value() {
    if (named({"barrier", "sync"}) && anyUse([&](size_t At) { return startsStatement(At); }))
      define({FullBarrier});
    if (anyUse([&](size_t At) {
          return builtinNamed(at(opener(At) - 1).Text).Is == Builtin::Kind::ImageRead &&
                 is(At + 1, {","});
        }))
      declare(
          "a sampler",
          fmt::format("__constant sampler_t {} = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;", Name));
    if (named({"eps", "scale", "alpha"}) &&
        !anyUse([&](size_t At) { return needsInteger(At, At + 1); }))
      define({"0.5f"});
    define({usualNumber(), "0.5f", "1", "2", "((float4)(0.5f))"});
    if (!Result.Rivals.empty())
      return;
    // What seems to be a size is seldom tiny.
    std::set<std::string> Others = usualNumber().size() > 1
                                       ? std::set<std::string>{"1", "8", "96", "256", "1000003"}
                                       : std::set<std::string>{"0", "1", "3", "256", "1000003"};
    for (const size_t At : Uses) {
      if (is(At + 1, {"==", "!="}) && llvm::isDigit(at(At + 2).Text.front()))
        Others.insert(at(At + 2).Text.str());
      if (is(At - 1, {"==", "!="}) && llvm::isDigit(at(At - 2).Text.front()))
        Others.insert(at(At - 2).Text.str());
      for (size_t I = At; is(At - 2, {"switch"}) && I < At + Reach; ++I)
        if (is(I, {"case"}))
          Others.insert(at(I + 1).Text.str());
    }
    if (anyUse([&](size_t At) { return startsStatement(At) && is(At + 1, {";"}); }))
      Others = {"0", FullBarrier};
    if (anyUse([&](size_t At) { return is(At - 1, {"{"}) && is(At + 1, {"}"}); }))
      Others = {"[1023] = 0"};
    for (const std::string &Each : Others)
      Result.Rivals.push_back(macroChoice(Name, Each));
  }

  const std::string &Name;
  const std::string Lower;
  const llvm::ArrayRef<Word> Words;
  const llvm::ArrayRef<size_t> Uses;
  Unknown Result{Name};
};

} // namespace

Choice macroChoice(const std::string &Name, const std::string &Value) {
  const std::string Option = fmt::format("-D{}={}", Name, Value);
  return {fmt::format("'{}' is {}", Name, Value.empty() ? "empty" : Value), Option, {{Option}}};
}

std::string variadicFunction(StringRef Type, StringRef Name) {
  return fmt::format("#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable\n"
                     "{} {}(int, ...);\n",
                     Type.str(), Name.str());
}

bool isSplice(const std::string &Name, llvm::ArrayRef<Word> Words, llvm::ArrayRef<size_t> Uses) {
  return Reader(Name, Words, Uses.take_front(MostUses)).isSplice();
}

bool mustBeMacro(const std::string &Name, llvm::ArrayRef<Word> Words, llvm::ArrayRef<size_t> Uses) {
  return Reader(Name, Words, Uses.take_front(MostUses)).mustBeMacro();
}

Unknown inferFromUses(const std::string &Name, llvm::ArrayRef<Word> Words,
                      llvm::ArrayRef<size_t> Uses) {
  return Reader(Name, Words, Uses.take_front(MostUses)).run();
}

} // namespace kernlint
