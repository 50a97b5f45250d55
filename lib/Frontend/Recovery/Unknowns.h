#pragma once

#include "kernlint/Frontend/BuildOptions.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <set>

namespace kernlint {

/// One way to supply something.
struct Choice {
  /// "'TILE' is 16"
  std::string What;
  /// The option that would say so: "-DTILE=16".
  std::string Supply;
  BuildOptions Adds;
  /// A host says so, and is not known to say anything but what the other stated choices do.
  bool Stated = false;
};

struct Unknown {
  std::string Name;
  /// The likeliest comes first.
  std::vector<Choice> Choices;
  /// Values that are no less likely, and on which a defect may turn.
  std::vector<Choice> Rivals;
  /// Variables of this type, whose errors may be its fault.
  std::set<std::string> Typed;
  size_t Chosen = 0;
  /// An #if needs it defined, and its uses have yet to show as what.
  bool Open = false;
  /// It is set in order to look at an #if arm, and so is no guess.
  bool Selected = false;
  /// Once the file compiles: where its value reached the parser, as raw file locations. Empty if it
  /// may act in other ways too.
  std::vector<uint32_t> Expansions;

  const Choice &chosen() const { return Choices[Chosen]; }
};

/// A token that reached the parser. Its text lives as long as the parse.
struct Word {
  llvm::StringRef Text;
  bool IsName = false;
  /// A keyword or a typedef that names a type.
  bool IsType = false;
  bool StartsLine = false;
  bool InBraces = false;
};

/// What a name may stand for, from its uses at these places.
Unknown inferFromUses(const std::string &Name, llvm::ArrayRef<Word> Words,
                      llvm::ArrayRef<size_t> Uses);

/// Whether it stands where a host splices in arguments, members or statements.
bool isSplice(const std::string &Name, llvm::ArrayRef<Word> Words, llvm::ArrayRef<size_t> Uses);
bool mustBeMacro(const std::string &Name, llvm::ArrayRef<Word> Words, llvm::ArrayRef<size_t> Uses);

/// Declares a function that takes anything after a first integer, which OpenCL C demands.
std::string variadicFunction(llvm::StringRef Type, llvm::StringRef Name);

/// Defines a macro; an empty value is shown as "empty".
Choice macroChoice(const std::string &Name, const std::string &Value);

} // namespace kernlint
