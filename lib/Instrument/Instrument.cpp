#include "kernlint/Instrument/Instrument.h"

#include "Rewriter.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Frontend/Parse.h"

#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"

#include <algorithm>

namespace kernlint {
namespace {

using clang::FunctionDecl;

constexpr std::string_view Prelude =
#include "Prelude.inc"
    ;
/// The size of ulong16, of which spare memory is made.
constexpr uint64_t SpareUnit = 128;

/// The source's own pragmas are gone with preprocessing, and enabling more does no harm.
std::string enableExtensions() {
  std::string Text;
  for (const char *Name : {"fp16", "fp64", "int64_base_atomics", "int64_extended_atomics",
                           "3d_image_writes", "subgroups", "byte_addressable_store",
                           "global_int32_base_atomics", "global_int32_extended_atomics",
                           "local_int32_base_atomics", "local_int32_extended_atomics"})
    Text += fmt::format("#ifdef cl_khr_{0}\n#pragma OPENCL EXTENSION cl_khr_{0} : enable\n#endif\n",
                        Name);
  return Text;
}

void eraseUnreached(Tokens &Text, const ParsedFile &Parsed, const Survey &Reached) {
  for (const clang::Decl *Each : Parsed.Declarations)
    if (const auto *Function = llvm::dyn_cast<FunctionDecl>(Each))
      if (Function->doesThisDeclarationHaveABody() && !Reached.Functions.contains(Function))
        Text.erase(Text.startOfDeclaration(Text.indexOf(Function->getLocation())),
                   Text.indexOf(Function->getBody()->getEndLoc()));
}

void addParameters(Tokens &Text, const FunctionDecl &Function, const std::string &First,
                   bool IsHelper) {
  for (const FunctionDecl *Each : Function.redecls()) {
    if (Each->isImplicit())
      continue;
    const size_t Open = Text.indexOf(Each->getFunctionTypeLoc().getLParenLoc());
    if (Each->param_empty() && Text.textAt(Open + 1) == "void")
      Text.replace(Open + 1, " ");
    Text.append(Open, First + (Each->param_empty() ? "" : ", "));
    // A kernel that another one calls has to become a plain function to take the state.
    for (size_t I = Text.startOfDeclaration(Open); IsHelper && I < Open; ++I)
      if (Text.textAt(I) == "kernel" || Text.textAt(I) == "__kernel")
        Text.replace(I, " ");
  }
}

std::string kernelStart(const Instrumented &Result) {
  std::string Text = "\n__kl_State __kl_own, *__kl = &__kl_own;\nconst ulong __kl_context = 0;\n"
                     "local ulong16 __kl_local[KL_SPARE];\nulong16 __kl_private[KL_SPARE];\n"
                     "__kl_begin(__kl, __kl_plan, __kl_log);\n"
                     "__kl->spare_global = __kl_spare;\n__kl->spare_local = "
                     "__kl_local;\n__kl->spare_private = __kl_private;\n";
  for (const auto [Number, Each] : llvm::enumerate(Result.Parameters))
    if (Each.Is == ParameterType::Kind::Pointer && !Each.Name.empty())
      Text += fmt::format("__kl_object(__kl, {0}, (size_t){1}, __kl_plan[KL_BYTES + {0}]);\n",
                          Number, Each.Name);
  return Text;
}

std::string settings(const Instrumented &Result) {
  std::string Spaces;
  for (const TracedObject &Each : Result.Objects)
    Spaces += fmt::format("KL_{}, ", toString(Each.Memory));
  return fmt::format("#define KL_OBJECTS {}\n#define KL_SPACES {}KL_image\n#define KL_PARAMETERS "
                     "{}\n#define KL_PROBES {}\n#define KL_SPARE {}\n",
                     Result.Objects.size() + 1, Spaces, Result.Parameters.size(),
                     Result.Probes.size(), Result.SpareBytes / SpareUnit);
}

} // namespace

Instrumented instrument(const SourceFile &File, const BuildOptions &Options,
                        const std::string &Kernel, const std::vector<SourceRange> &Numbers) {
  Tokens Text;
  const ParsedFile Parsed(
      File, Options,
      [&](const clang::Token &Next, const clang::Preprocessor &Lexer) { Text.add(Next, Lexer); });
  const auto Found = llvm::find_if(Parsed.Declarations, [&](const clang::Decl *Each) {
    const auto *Function = llvm::dyn_cast<FunctionDecl>(Each);
    return Function && Function->doesThisDeclarationHaveABody() &&
           Function->getNameAsString() == Kernel;
  });
  if (!Parsed.Errors.empty() || Found == Parsed.Declarations.end())
    throw Error("'{}' has no kernel '{}' that compiles", File.Path, Kernel);
  const Survey Reached(*llvm::cast<FunctionDecl>(*Found));
  Instrumented Result{.Parameters = Reached.Parameters, .Needs = Reached.Needs};
  if (llvm::any_of(Result.Needs, [](const Need &Each) { return Each.AnyOf.empty(); }))
    return Result;
  Text.restoreReinterpretations();
  eraseUnreached(Text, Parsed, Reached);
  Result.Plain = enableExtensions() + Text.render(/*WithLoopHints=*/true);

  Rewriter Probes(Result, Text, *Parsed.Places, Reached, Numbers);
  for (const FunctionDecl *Function : Reached.Functions) {
    const bool IsHelper = Function != *Found;
    addParameters(Text, *Function,
                  IsHelper ? "__kl_State *__kl, ulong __kl_context"
                           : "global const ulong *__kl_plan, global __kl_Record *__kl_log, global "
                             "ulong16 *__kl_spare",
                  IsHelper);
    const std::string Locals = Probes.rewriteBody(*Function);
    Text.append(Text.indexOf(Function->getBody()->getBeginLoc()),
                Locals + (IsHelper ? "" : kernelStart(Result)));
  }
  Result.SpareBytes = llvm::alignTo(std::max<uint64_t>(Result.SpareBytes, 1), SpareUnit);
  Result.Traced =
      fmt::format("{}{}{}{}\n{}", enableExtensions(), settings(Result), Prelude,
                  fmt::join(Probes.Helpers, "\n"), Text.render(/*WithLoopHints=*/false));
  return Result;
}

} // namespace kernlint
