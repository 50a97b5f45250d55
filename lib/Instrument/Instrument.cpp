#include "kernlint/Instrument/Instrument.h"

#include "Rewriter.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Frontend/Parse.h"

#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"

#include <algorithm>

namespace kernlint {
namespace {

using clang::FunctionDecl;

constexpr std::string_view Prelude =
#include "Prelude.inc"
    ;
constexpr std::string_view StandIns =
#include "StandIns.inc"
    ;
constexpr std::string_view VendorBuiltins =
#include "VendorBuiltins.inc"
    ;
/// The size of ulong16, of which spare memory is made.
constexpr uint64_t SpareUnit = 128;

/// NVIDIA's compiler has halves, though it does not announce them.
constexpr const char *EnableHalves = "#define KL_HALVES\n#ifdef __NV_CL_C_VERSION\n"
                                     "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n";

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

/// What stands in for a function that the file lacks takes any arguments, which drivers refuse.
bool isGuessed(const FunctionDecl &Function) {
  return Function.isVariadic() &&
         !Function.getASTContext().getSourceManager().isInSystemHeader(Function.getLocation());
}

void eraseUnreached(Tokens &Text, const ParsedFile &Parsed, const Survey &Reached) {
  for (const clang::Decl *Each : Parsed.Declarations)
    if (const auto *Function = llvm::dyn_cast<FunctionDecl>(Each);
        Function &&
        (Function->doesThisDeclarationHaveABody() ? !Reached.Functions.contains(Function)
                                                  : isGuessed(*Function)))
      Text.erase(Text.startOfDeclaration(Text.indexOf(Function->getLocation())),
                 Text.indexOf(Function->getEndLoc()));
}

/// Qualcomm's vectors of 32, as the front end declares them.
std::string wideVectors(const BuildOptions &Options) {
  constexpr std::string_view Switch = "KL_WIDE_VECTORS";
  return Options.Preamble.find(Switch) == std::string::npos
             ? ""
             : fmt::format("#ifndef cl_qcom_extra_vector_types{}",
                           VendorBuiltins.substr(VendorBuiltins.find(Switch) + Switch.size()));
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

/// Each buffer's parameter gives way to a variable, which holds the address that it poses at.
std::string poseBuffers(Tokens &Text, const FunctionDecl &Kernel, const Instrumented &Result) {
  std::string Lines;
  llvm::raw_string_ostream Out(Lines);
  const clang::ASTContext &Context = Kernel.getASTContext();
  for (const auto [Number, Formal, Each] :
       llvm::enumerate(Kernel.parameters(), Result.Parameters)) {
    if (Each.Is != ParameterType::Kind::Pointer || Each.Memory != Space::Global ||
        Each.Name.empty())
      continue;
    Text.replace(Text.indexOf(Formal->getLocation()), fmt::format("__kl_given{}", Number));
    const clang::QualType Type = Context.getPointerType(Formal->getType()->getPointeeType());
    Type.print(Out, Context.getPrintingPolicy(), Each.Name);
    Out << fmt::format(" = ({0})__kl_pose(__kl, {1}, (size_t)__kl_given{1});\n",
                       Type.getAsString(Context.getPrintingPolicy()), Number);
  }
  return Lines;
}

std::string kernelStart(const Instrumented &Result, const std::string &Poses,
                        uint64_t SharedBytes) {
  std::string Text = "\n__kl_State __kl_own, *__kl = &__kl_own;\nconst ulong __kl_context = 0;\n"
                     "local ulong16 __kl_local[KL_SPARE];\nulong16 __kl_private[KL_SPARE];\n"
                     "__kl_begin(__kl, __kl_plan, __kl_log);\n"
                     "__kl->spare_global = __kl_spare;\n__kl->spare_local = "
                     "__kl_local;\n__kl->spare_private = __kl_private;\n" +
                     Poses;
  if (SharedBytes)
    Text += fmt::format(
        "local ulong16 __kl_shared[KL_ITEMS * {} / {} + 1];\n__kl->shared = __kl_shared;\n",
        SharedBytes, SpareUnit);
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
  const FunctionDecl *Found = definitionOf(Kernel, Parsed);
  if (!Parsed.Errors.empty() || !Found)
    throw Error("'{}' has no kernel '{}' that compiles", File.Path, Kernel);
  const Survey Reached(*Found);
  Instrumented Result{.Parameters = Reached.Parameters, .Needs = Reached.Needs};
  if (llvm::any_of(Result.Needs, [](const Need &Each) { return Each.AnyOf.empty(); }))
    return Result;
  Text.restoreReinterpretations();
  eraseUnreached(Text, Parsed, Reached);
  Result.Plain = enableExtensions() + wideVectors(Options) + Text.render(/*WithLoopHints=*/true);

  const bool HasHalves = Text.respellHalves();
  const FunctionDecl &Entry = *Reached.Functions.front();
  Text.prepend(Text.startOfDeclaration(Text.indexOf(Entry.getLocation())), "KL_KERNEL ");
  Rewriter Probes(Result, Text, *Parsed.Places, Reached, Numbers);
  for (const FunctionDecl *Function : Reached.Functions) {
    const bool IsHelper = Function != Found;
    addParameters(Text, *Function,
                  IsHelper ? "__kl_State *__kl, ulong __kl_context"
                           : "global const ulong *__kl_plan, global __kl_Record *__kl_log, global "
                             "ulong16 *__kl_spare",
                  IsHelper);
    const std::string Locals = Probes.rewriteBody(*Function);
    Text.append(Text.indexOf(Function->getBody()->getBeginLoc()),
                Locals + (IsHelper ? ""
                                   : kernelStart(Result, poseBuffers(Text, Entry, Result),
                                                 Reached.SharedBytes)));
  }
  Result.SpareBytes = llvm::alignTo(std::max<uint64_t>(Result.SpareBytes, 1), SpareUnit);
  Result.Traced =
      fmt::format("{}{}{}{}{}{}{}\n{}", enableExtensions(), HasHalves ? EnableHalves : "",
                  settings(Result), Prelude, StandIns, wideVectors(Options),
                  fmt::join(Probes.Helpers, "\n"), Text.render(/*WithLoopHints=*/false));
  return Result;
}

} // namespace kernlint
