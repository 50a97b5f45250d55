#include "kernlint/Frontend/FpgaDialect.h"

#include "kernlint/Frontend/Locator.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Keeps the kernel attributes as annotations.
struct KernelAttributes : clang::ParsedAttrInfo {
  KernelAttributes() {
    static constexpr Spelling Names[] = {{clang::ParsedAttr::AS_GNU, "num_simd_work_items"},
                                         {clang::ParsedAttr::AS_GNU, "num_compute_units"},
                                         {clang::ParsedAttr::AS_GNU, "max_global_work_dim"},
                                         {clang::ParsedAttr::AS_GNU, "autorun"}};
    Spellings = Names;
    OptArgs = 3;
  }

  AttrHandling handleDeclAttribute(clang::Sema &, clang::Decl *Target,
                                   const clang::ParsedAttr &Written) const override {
    clang::ASTContext &Context = Target->getASTContext();
    int64_t Product = 1;
    for (unsigned I = 0; I < Written.getNumArgs(); ++I) {
      const auto Value = Written.isArgExpr(I)
                             ? Written.getArgAsExpr(I)->getIntegerConstantExpr(Context)
                             : std::nullopt;
      if (!Value)
        return AttributeNotApplied;
      Product *= std::clamp<int64_t>(Value->getExtValue(), -1, 1 << 20);
    }
    Target->addAttr(clang::AnnotateAttr::CreateImplicit(
        Context, Written.getNormalizedFullName() + "=" + std::to_string(Product), nullptr, 0,
        Written.getRange()));
    return AttributeApplied;
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): it only links a node into a list.
const clang::ParsedAttrInfoRegistry::Add<KernelAttributes> Registered("intel-fpga", "");

class PragmaRecorder : public clang::PragmaHandler {
public:
  PragmaRecorder(llvm::StringRef Name, std::vector<LoopPragma> &Pragmas)
      : PragmaHandler(Name), Pragmas(Pragmas) {}

  void HandlePragma(clang::Preprocessor &Lexer, clang::PragmaIntroducer,
                    clang::Token &Next) override {
    std::string Text = getName().str();
    for (Lexer.Lex(Next); Next.isNot(clang::tok::eod); Lexer.Lex(Next))
      Text += (Next.hasLeadingSpace() ? " " : "") + Lexer.getSpelling(Next);
    Pragmas.push_back({Text, {}});
  }

private:
  std::vector<LoopPragma> &Pragmas;
};

// A channel becomes a variable that only gives its type to the calls. The macros take their real
// names once the extension is enabled, since 'channel' is a common name in other kernels.
constexpr const char *ChannelPrelude = R"(
void __kernlint_channel(__private void *);
#define __kernlint_use_channel extern __constant
#define __kernlint_use_CLK_CHANNEL_MEM_FENCE 8
#define __kernlint_use_get_compute_id(d) 0
#define __kernlint_use___fpga_reg(x) (x)
#define __kernlint_use_read_channel(c) ({ __typeof_unqual__(c) __v; __kernlint_channel(&__v); __v; })
#define __kernlint_use_write_channel(c, ...) ({ __typeof_unqual__(c) __v = __VA_ARGS__; __kernlint_channel(&__v); })
#define __kernlint_use_read_channel_nb(c, ok) (*(ok) = __kernlint_ready, __kernlint_use_read_channel(c))
#define __kernlint_use_write_channel_nb(c, ...) (__kernlint_use_write_channel(c, __VA_ARGS__), __kernlint_ready)
#define __kernlint_ready ({ bool __ok; __kernlint_channel(&__ok); __ok; })
)";

class ChannelEnabler : public clang::PPCallbacks {
public:
  explicit ChannelEnabler(clang::Preprocessor &Lexer) : Lexer(Lexer) {}

  void PragmaOpenCLExtension(clang::SourceLocation, const clang::IdentifierInfo *Name,
                             clang::SourceLocation, unsigned) override {
    if (!Name->isStr("cl_intel_channels") && !Name->isStr("cl_altera_channels"))
      return;
    for (const char *Macro : {"channel", "CLK_CHANNEL_MEM_FENCE", "get_compute_id", "__fpga_reg"})
      enable(Macro, "");
    for (const char *Call :
         {"read_channel", "write_channel", "read_channel_nb", "write_channel_nb"})
      for (const char *Vendor : {"_intel", "_altera"})
        enable(Call, Vendor);
  }

private:
  void enable(const std::string &Name, const char *Suffix) {
    if (auto *Macro = Lexer.getMacroInfo(Lexer.getIdentifierInfo("__kernlint_use_" + Name)))
      Lexer.appendDefMacroDirective(Lexer.getIdentifierInfo(Name + Suffix), Macro);
  }

  clang::Preprocessor &Lexer;
};

} // namespace

void acceptFpgaDialect(clang::Preprocessor &Lexer, std::vector<LoopPragma> &Pragmas) {
  for (const char *Name : {"ivdep", "ii", "loop_coalesce", "max_concurrency", "max_interleaving",
                           "speculated_iterations", "disable_loop_pipelining"})
    Lexer.AddPragmaHandler(new PragmaRecorder(Name, Pragmas));
  Lexer.setPredefines(Lexer.getPredefines() + ChannelPrelude);
  Lexer.addPPCallbacks(std::make_unique<ChannelEnabler>(Lexer));
}

void placePragmas(std::vector<LoopPragma> &Pragmas, const clang::Token &Next) {
  for (auto Last = Pragmas.rbegin();
       !Next.isAnnotation() && Last != Pragmas.rend() && Last->Loop.isInvalid(); ++Last)
    Last->Loop = Next.getLocation();
}

void readFpgaAttributes(const clang::FunctionDecl &Function, const Locator &Places,
                        KernelDeclaration &Declared) {
  for (const auto *Annotation : Function.specific_attrs<clang::AnnotateAttr>()) {
    const auto [Name, Number] = Annotation->getAnnotation().split('=');
    FpgaAttribute Found{.Range = Places.range(Annotation->getRange())};
    if (Number.getAsInteger(10, Found.Value))
      continue;
    if (Name == "num_simd_work_items")
      Declared.SimdWorkItems = Found;
    else if (Name == "num_compute_units")
      Declared.ComputeUnits = Found;
    else if (Name == "max_global_work_dim")
      Declared.MaxGlobalWorkDim = Found;
    else if (Name == "autorun")
      Declared.Autorun = true;
  }
}

} // namespace kernlint
