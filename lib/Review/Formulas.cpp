// Sizes and arguments may be C expressions. Arguments are pasted into them, and the compiler does
// the rest, so that macros, enumerators and sizeof mean what they do in the kernel.
#include "Formulas.h"

#include "kernlint/Core/Error.h"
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
    static const llvm::Regex Word(R"([[:alnum:]_]+(\.[[:alnum:]_]+|\[[0-9]+])*)");
    std::string Pasted;
    for (llvm::SmallVector<StringRef, 2> Found; Word.match(Text, &Found);) {
      Pasted.append(Text.begin(), Found[0].begin());
      Pasted += valueOf(Found[0].str());
      Text = Text.drop_front(Found[0].end() - Text.begin());
      if (Pasted.size() > LongestFormula)
        throw Error("it is longer than the limit of {} bytes", LongestFormula);
    }
    return Pasted + Text.str();
  }

private:
  std::string valueOf(const std::string &Name) {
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
  std::vector<std::string> Open;
};

} // namespace

LaunchOptions evaluated(LaunchOptions Launch, const KernelDeclaration &Kernel,
                        const SourceFile &File, const Program &Compiled) {
  Paster Arguments(Launch, Kernel);
  const auto Evaluate = [&](const std::string &Option, const std::string &Text) {
    std::vector<std::string> Parts = componentsIn(Text);
    if (std::ranges::all_of(Parts, isLiteral))
      return Text;
    try {
      for (std::string &Each : Parts)
        Each = Arguments.paste(Each);
      std::ranges::transform(evaluateAtEnd(File, Compiled.options(), Parts), Parts.begin(),
                             [](const Scalar &Each) { return toString(Each); });
    } catch (const Error &Failure) {
      throw Error("{}: {} has no value in '{}': {}", Option, inQuotes(Text), Kernel.Name,
                  Failure.what());
    }
    return llvm::join(Parts, ",");
  };
  for (const Parameter &Formal : Kernel.Parameters)
    for (const std::string &Name : Formal.names())
      if (const auto Given = Launch.Arguments.find(Name); Given != Launch.Arguments.end())
        Given->second = Evaluate("--arg " + Name, Given->second);
  for (const auto &[Flag, Text] : std::exchange(Launch.Formulas, {})) {
    const std::string Value = Evaluate(Flag, Text);
    try {
      (Flag == "--global" ? Launch.Global : Launch.Local) =
          parseExtent(Value, Flag == "--global" ? MaxLaunchItems : MaxGroupItems);
    } catch (const Error &Failure) {
      throw Error("{}: {}", Flag, Failure.what());
    }
  }
  return Launch;
}

} // namespace kernlint
