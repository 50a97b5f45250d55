// Sizes and arguments may be C expressions. Arguments are pasted into them, and the compiler does
// the rest, so that macros, enumerators and sizeof mean what they do in the kernel.
#include "Formulas.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Expressions.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Frontend/Constants.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <algorithm>

namespace kernlint {
namespace {

using llvm::StringRef;

constexpr size_t LongestFormula = 1 << 16;

/// At the commas outside brackets.
std::vector<std::string> componentsIn(StringRef Text) {
  std::vector<std::string> Parts(1);
  for (int Depth = 0; const char Byte : Text) {
    Depth += StringRef("([").contains(Byte) ? 1 : StringRef(")]").contains(Byte) ? -1 : 0;
    if (Byte == ',' && Depth == 0)
      Parts.emplace_back();
    else
      Parts.back() += Byte;
  }
  return Parts;
}

bool isLiteral(StringRef Text) {
  static const llvm::Regex Number(
      "^ *[-+]?([0-9.][0-9a-z.]*([ep][-+][0-9]+f?)?|inf|infinity|nan) *$", llvm::Regex::IgnoreCase);
  return Number.match(Text);
}

class Paster {
public:
  Paster(const LaunchOptions &Launch, const KernelDeclaration &Kernel) {
    for (const auto &[Name, Text] : Launch.Arguments)
      Texts[Name] = Text;
    for (const Parameter &Formal : Kernel.Parameters) {
      if (Formal.Is == Parameter::Role::Pointer)
        ElementBytes[Formal.Name] = Formal.ElementBytes;
      for (const Parameter::Number &Each : Formal.Numbers) {
        Numbers[Each.Name] = &Each;
        if (const auto Whole = Launch.Arguments.find(Each.Vector);
            Whole != Launch.Arguments.end()) {
          const std::vector<std::string> Parts = componentsIn(Whole->second);
          Texts.try_emplace(Each.Name, Parts[std::min<size_t>(Each.Component, Parts.size() - 1)]);
        }
      }
    }
  }

  std::string paste(StringRef Text) {
    size_t Length = 0;
    return replaceOperands(Text, [&](const std::string &Name) {
      std::string Value = valueOf(Name);
      Length += Value.size();
      if (Length > LongestFormula)
        throw Error("it is longer than the limit of {} bytes", LongestFormula);
      return Value;
    });
  }

private:
  std::string valueOf(const std::string &Name) {
    // All that a pointer is good for here is sizeof.
    if (const auto Pointer = ElementBytes.find(Name); Pointer != ElementBytes.end())
      return fmt::format("((global char (*)[{}])0)", Pointer->second);
    const auto Given = Texts.find(Name);
    const auto Formal = Numbers.find(Name);
    if (Given == Texts.end() && Formal != Numbers.end())
      throw Error("'{0}' has no value; give --arg {0}=VALUE", Name);
    if (Given == Texts.end())
      return Name;
    if (llvm::is_contained(Open, Name))
      throw Error("'{}' is given in terms of itself", Name);
    Open.push_back(Name);
    const std::string Value = paste(Given->second);
    Open.pop_back();
    const bool Real = Formal != Numbers.end() && Formal->second->Is == Parameter::Role::Float;
    return fmt::format("(({})({}))", Real ? "float" : "long", Value);
  }

  std::map<std::string, std::string> Texts;
  std::map<std::string, const Parameter::Number *> Numbers;
  std::map<std::string, unsigned> ElementBytes;
  std::vector<std::string> Open;
};

/// What follows an option, and where its value goes.
struct Formula {
  std::string Option;
  std::string Text;
  std::function<void(const std::string &)> Take;
};

std::vector<Formula> formulasIn(LaunchOptions &Launch, const KernelDeclaration &Kernel) {
  std::vector<Formula> All;
  const std::map<std::string, std::string> Sizes = std::exchange(Launch.Formulas, {});
  const auto AddSize = [&](const std::string &Flag, const std::string &Name) {
    if (const auto Given = Sizes.find(Name.empty() ? Flag : Flag + ' ' + Name);
        Given != Sizes.end())
      All.push_back({Given->first, Given->second, [&Launch, Flag, Name](const std::string &Value) {
                       if (Value.find_first_not_of("0123456789,") != std::string::npos)
                         throw Error("{}: {} is not a positive whole number", Flag,
                                     inQuotes(Value));
                       Launch.take(Flag, Name.empty() ? Value : Name + '=' + Value);
                     }});
  };
  for (const Parameter &Formal : Kernel.Parameters) {
    for (const std::string &Name : Formal.names())
      if (const auto Given = Launch.Arguments.find(Name);
          Given != Launch.Arguments.end() && !llvm::all_of(componentsIn(Given->second), isLiteral))
        All.push_back({"--arg " + Name, Given->second,
                       [Given](const std::string &Value) { Given->second = Value; }});
    AddSize("--buffer", Formal.Name);
  }
  AddSize("--global", "");
  AddSize("--local", "");
  return All;
}

} // namespace

LaunchOptions evaluated(LaunchOptions Launch, const KernelDeclaration &Kernel,
                        const SourceFile &File, const Program &Compiled) {
  Paster Arguments(Launch, Kernel);
  const auto Evaluate = [&](std::span<const Formula> Some) {
    std::vector<std::string> Parts;
    for (const Formula &Each : Some)
      for (const std::string &Part : componentsIn(Each.Text))
        Parts.push_back(Arguments.paste(Part));
    return evaluateAtEnd(File, Compiled.options(), Parts);
  };
  const std::vector<Formula> All = formulasIn(Launch, Kernel);
  std::vector<Scalar> Values;
  try {
    Values = All.empty() ? Values : Evaluate(All);
  } catch (const Error &) {
    // One parse does for all, unless it takes more to tell which is at fault.
    for (const Formula &Each : All) {
      try {
        Evaluate({&Each, 1});
      } catch (const Error &Failure) {
        throw Error("{}: {} has no value in '{}': {}", Each.Option, inQuotes(Each.Text),
                    Kernel.Name, Failure.what());
      }
    }
    throw;
  }
  for (auto Next = Values.begin(); const Formula &Each : All) {
    std::vector<std::string> Parts = componentsIn(Each.Text);
    for (std::string &Part : Parts)
      Part = toString(*Next++);
    Each.Take(llvm::join(Parts, ","));
  }
  return Launch;
}

} // namespace kernlint
