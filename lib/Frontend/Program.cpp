#include "kernlint/Frontend/Program.h"

#include "AstSourceMap.h"
#include "Declarations.h"
#include "Emit.h"
#include "Prepare.h"
#include "kernlint/Frontend/Parse.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

namespace kernlint {

struct Program::State {
  State(const SourceFile &File, const BuildOptions &Options) : Parsed(File, Options) {}

  ParsedFile Parsed;
  llvm::LLVMContext Context;
  EmittedCode Code;
  std::unique_ptr<SourceMap> Sources;
  std::vector<Kernel> Kernels;
};

Program::Program(const SourceFile &File, const BuildOptions &Options)
    : Self(std::make_unique<State>(File, Options)) {
  if (Self->Parsed.Errors.empty())
    Self->Code = emitKernels(Self->Parsed, Self->Context);
  Self->Sources = mapToSource(Self->Parsed, Self->Code);

  std::vector<llvm::Function *> Bodies;
  for (const auto &[Declaration, Body] : Self->Code.Kernels) {
    const bool Uniform =
        Body->getFnAttribute("uniform-work-group-size").getValueAsString() == "true";
    Self->Kernels.push_back({describeKernel(*Declaration, *Self->Parsed.Places), Body, !Uniform});
    Bodies.push_back(Body);
  }
  prepareKernels(Bodies);
}

Program::~Program() = default;

const std::vector<CompilerMessage> &Program::errors() const { return Self->Parsed.Errors; }
const std::vector<Kernel> &Program::kernels() const { return Self->Kernels; }
const SourceMap &Program::sources() const { return *Self->Sources; }

std::string Program::lineAt(const SourceRange &Range) const {
  return Self->Parsed.Places->lineAt(Range);
}

} // namespace kernlint
