// One source file, compiled: prepared IR for each kernel, and the way back to the source.
#pragma once

#include "kernlint/Core/Finding.h"
#include "kernlint/Core/SourceFile.h"
#include "kernlint/Frontend/BuildOptions.h"

#include <memory>

namespace llvm {
class Function;
} // namespace llvm

namespace kernlint {

class SourceMap;
struct ParsedFile;
struct Recovered;

struct CompilerMessage {
  SourceRange Range;
  std::string Message;
  std::vector<Note> Notes;
};

struct Kernel {
  KernelDeclaration Declared;
  /// In SSA and loop-closed form, with helpers inlined, and otherwise as the author wrote it.
  llvm::Function *Code = nullptr;
  bool AllowsNonUniformGroups = false;
  std::vector<FeatureUse> Features;
  WrittenMisuses Misuses;
};

/// A comment that holds "NOLINT" or "kernlint:".
struct Directive {
  SourceRange Range;
  std::string Text;
  /// The kernels that are declared next after it.
  std::vector<std::string> Above;
};

/// Other options that would have been as good a guess.
struct Alternative {
  size_t Guess = 0;
  BuildOptions Options;
};

class Program {
public:
  /// With `Recover`, what the file lacks is guessed.
  Program(const SourceFile &File, const BuildOptions &Options, bool Recover = false);
  explicit Program(Recovered Found);
  ~Program();

  const std::vector<CompilerMessage> &errors() const;
  /// In source order; empty if there are errors.
  const std::vector<Kernel> &kernels() const;
  const SourceMap &sources() const;
  const ParsedFile &parsed() const;
  const Recovered &recovered() const;

  /// With the guesses.
  const BuildOptions &options() const;
  const std::vector<Guess> &guesses() const;
  const std::vector<Alternative> &alternatives() const;

  /// Kernels of the main file that an #if leaves out.
  std::vector<std::string> compiledOut() const;
  std::vector<Directive> directives() const;
  const std::vector<std::string> &includes() const;

  /// The line on which `Range` starts, as UTF-8.
  std::string lineAt(const SourceRange &Range) const;
  /// The whole of a file that a range has named, as UTF-8.
  std::string textOf(const std::string &File) const;
  /// Where the code at `Range` is written in the macros that it comes from.
  std::vector<SourceRange> macroLevels(const SourceRange &Range) const;

private:
  struct State;
  std::unique_ptr<State> Self;
};

} // namespace kernlint
