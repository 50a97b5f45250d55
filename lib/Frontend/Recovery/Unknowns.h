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
};

/// A token that reached the parser. Its text lives as long as the parse.
struct Word {
  llvm::StringRef Text;
  bool IsName = false;
  /// A keyword or a typedef that names a type.
  bool IsType = false;
};

/// What a name may stand for, from its uses at these places.
Unknown inferFromUses(const std::string &Name, llvm::ArrayRef<Word> Words,
                      llvm::ArrayRef<size_t> Uses);

bool mustBeMacro(const std::string &Name, llvm::ArrayRef<Word> Words, llvm::ArrayRef<size_t> Uses);

/// Defines a macro; an empty value is shown as "empty".
Choice macroChoice(const std::string &Name, const std::string &Value);

/// Folders of the project in which this include would be found, nearest first.
std::vector<std::string> foldersHolding(const std::string &Include, const std::string &Includer);

/// Kernel files and headers beside this one.
class Neighbours {
public:
  explicit Neighbours(std::string Path) : Path(std::move(Path)) {}
  /// Those that seem to define the name. One with kernels of its own lends no constants.
  std::vector<std::string> defining(const std::string &Name);

private:
  struct File {
    std::string Path;
    std::string Text;
    bool HasKernels = false;
  };
  void read();

  std::string Path;
  std::optional<std::vector<File>> Files;
};

} // namespace kernlint
