// One source file, compiled: prepared IR for each kernel, and the way back to the source.
#pragma once

#include "kernlint/Core/Finding.h"
#include "kernlint/Frontend/BuildOptions.h"

#include <memory>

namespace llvm {
class Function;
} // namespace llvm

namespace kernlint {

class SourceMap;

struct SourceFile {
  std::string Path;
  std::string Text;
};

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
};

class Program {
public:
  Program(const SourceFile &File, const BuildOptions &Options);
  ~Program();

  const std::vector<CompilerMessage> &errors() const;
  /// In source order; empty if there are errors.
  const std::vector<Kernel> &kernels() const;
  const SourceMap &sources() const;
  /// The line on which `Range` starts, as UTF-8.
  std::string lineAt(const SourceRange &Range) const;

private:
  struct State;
  std::unique_ptr<State> Self;
};

} // namespace kernlint
