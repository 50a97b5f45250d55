#include "kernlint/Amdgpu/Amdgpu.h"

#include "DeviceLibraries.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/SourceFile.h"
#include "kernlint/Frontend/Arguments.h"
#include "kernlint/Frontend/ClangVersions.h"
#include "kernlint/Frontend/Includes.h"
#include "kernlint/Model/Profile.h"
#include "kernlint/System/Worker.h"

#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/TargetParser.h"

namespace kernlint {
namespace {

using namespace llvm;

struct Usage {
  unsigned Vector = 0;
  unsigned Accumulation = 0;
  unsigned Spilled = 0;
  unsigned ScratchBytes = 0;
};

class UsageReader : public DiagnosticHandler {
public:
  explicit UsageReader(StringRef Kernel) : Kernel(Kernel) {}

  bool isAnalysisRemarkEnabled(StringRef Pass) const override { return Pass == Remarks; }
  bool isAnyRemarkEnabled() const override { return true; }
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error && Failure.empty()) {
      raw_string_ostream Text(Failure);
      DiagnosticPrinterRawOStream Printer(Text);
      Info.print(Printer);
    }
    if (const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info);
        Remark && Remark->getPassName() == Remarks && Remark->getFunction().getName() == Kernel)
      for (const DiagnosticInfoOptimizationBase::Argument &Each : Remark->getArgs())
        if (unsigned Number = 0; !StringRef(Each.Val).getAsInteger(10, Number))
          Found[Each.Key] = Number;
    return true;
  }

  /// By the names that the remarks give them.
  StringMap<unsigned> Found;
  std::string Failure;

private:
  static constexpr StringLiteral Remarks = "kernel-resource-usage";
  StringRef Kernel;
};

/// As the clang driver passes them for -O3.
std::vector<std::string> machineArguments(const Profile &Target) {
  std::vector<std::string> Words = {"-triple",
                                    "amdgcn-amd-amdhsa",
                                    "-target-cpu",
                                    Target.Processor,
                                    "-O3",
                                    "-mcode-object-version=5", // The next needs ROCm 6.3.
                                    "-U__OPTIMIZE__",
                                    "-mrelocation-model",
                                    "pic",
                                    "-pic-level",
                                    "2",
                                    "-mframe-pointer=none",
                                    "-ffp-contract=on",
                                    "-fvisibility=hidden",
                                    "-fapply-global-visibility-to-externs",
                                    "-vectorize-loops",
                                    "-vectorize-slp",
                                    "-disable-llvm-verifier",
                                    "-disable-llvm-passes",
                                    "-fno-caret-diagnostics"};
  if (AMDGPU::getArchAttrAMDGCN(AMDGPU::parseArchAMDGCN(Target.Processor)) &
          AMDGPU::FEATURE_WAVE32 &&
      Target.Lanes == 64)
    Words.insert(Words.end(), {"-target-feature", "+wavefrontsize64"});
  for (const DeviceLibrary &Each : deviceLibraries())
    Words.insert(Words.end(),
                 {"-mlink-builtin-bitcode", fmt::format("{}/{}", HeaderFolder, Each.Name)});
  return Words;
}

IntrusiveRefCntPtr<vfs::FileSystem> filesFor(const BuildOptions &Options) {
  const auto Own = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const auto &[Name, Bitcode] : deviceLibraries())
    Own->addFile(Twine(HeaderFolder) + "/" + Name, 0, MemoryBuffer::getMemBuffer(Bitcode));
  for (const std::string &Name : Options.Absent)
    Own->addFile(Twine(HeaderFolder) + "/" + Name, 0, MemoryBuffer::getMemBuffer(""));
  auto Files = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Own);
  Files->pushOverlay(includableFiles(Options));
  return Files;
}

/// The libraries choose their code by these constants.
void setControls(Module &Code, const clang::CompilerInstance &Clang, const Profile &Target) {
  const clang::LangOptions &Language = Clang.getLangOpts();
  const clang::CodeGenOptions &Options = Clang.getCodeGenOpts();
  const AMDGPU::IsaVersion Isa = AMDGPU::getIsaVersion(Target.Processor);
  for (const auto &[Name, Value] : std::initializer_list<std::pair<const char *, unsigned>>{
           {"__oclc_ISA_version", 1000 * Isa.Major + 100 * Isa.Minor + Isa.Stepping},
           {"__oclc_wavefrontsize64", Target.Lanes == 64},
           {"__oclc_daz_opt", Isa.Major < 9},
           {"__oclc_unsafe_math_opt", Language.UnsafeFPMath},
           {"__oclc_finite_only_opt", Language.NoHonorInfs && Language.NoHonorNaNs},
           {"__oclc_correctly_rounded_sqrt32", Options.OpenCLCorrectlyRoundedDivSqrt}}) {
    if (GlobalVariable *Control = Code.getNamedGlobal(Name)) {
      Control->setInitializer(ConstantInt::get(Control->getValueType(), Value));
      Control->setLinkage(GlobalValue::InternalLinkage);
      Control->setConstant(true);
    }
  }
}

void keepOnly(Module &Code, StringRef Kernel) {
  for (bool Shrank = true; std::exchange(Shrank, false);) {
    for (Function &Each : make_early_inc_range(Code)) {
      if (Each.use_empty() && Each.getName() != Kernel) {
        Each.eraseFromParent();
        Shrank = true;
      }
    }
  }
}

Usage compile(const SourceFile &File, const BuildOptions &Options, const std::string &Kernel,
              const Profile &Target) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();

  LLVMContext Context;
  clang::TextDiagnosticBuffer Messages;
  clang::CompilerInstance Clang;
  std::vector<std::string> Words = machineArguments(Target);
  append_range(Words, languageArguments(Options));
  configure(Clang, Words, filesFor(Options),
            [&] { return new clang::ForwardingDiagnosticConsumer(Messages); });
  clang::FrontendInputFile &Input = Clang.getFrontendOpts().Inputs.front();
  Input = {File.Path, Input.getKind()};
  Clang.getPreprocessorOpts().addRemappedFile(
      File.Path, MemoryBuffer::getMemBufferCopy(File.Text, File.Path).release());
  clang::EmitLLVMOnlyAction Emit(&Context);
  const std::unique_ptr<Module> Code = Clang.ExecuteAction(Emit) ? Emit.takeModule() : nullptr;
  if (!Code)
    throw kernlint::Error("{}", Messages.err_begin() == Messages.err_end()
                                    ? "it does not compile"
                                    : Messages.err_begin()->second);
  keepOnly(*Code, Kernel);
  setControls(*Code, Clang, Target);

  auto Owned = std::make_unique<UsageReader>(Kernel);
  const UsageReader &Reader = *Owned;
  Context.setDiagnosticHandler(std::move(Owned));
  Clang.getCodeGenOpts().DisableLLVMPasses = false;
  runBackend(Clang, *Code);
  if (!Reader.Failure.empty() || !Reader.Found.contains("NumVGPR"))
    throw kernlint::Error("{}", Reader.Failure.empty()
                                    ? "it told no registers"
                                    : StringRef(Reader.Failure).split('\n').first.str());
  return {Reader.Found.lookup("NumVGPR"), Reader.Found.lookup("NumAGPR"),
          Reader.Found.lookup("VGPRSpill"), Reader.Found.lookup("ScratchSize")};
}

} // namespace

CompiledKernel compileForAmdgpu(const SourceFile &File, const BuildOptions &Options,
                                const std::string &Kernel, const Profile &Target) {
  if (AMDGPU::parseArchAMDGCN(Target.Processor) == AMDGPU::GK_NONE)
    throw kernlint::Error("it knows no processor '{}'", Target.Processor);
  const std::string Answer = runInWorker({.Seconds = CompileSeconds}, [&] {
    const auto Bytes =
        std::bit_cast<std::array<char, sizeof(Usage)>>(compile(File, Options, Kernel, Target));
    return std::string(Bytes.begin(), Bytes.end());
  });
  Usage Used;
  KERNLINT_ASSERT(Answer.size() == sizeof Used);
  std::memcpy(&Used, Answer.data(), sizeof Used);
  // Accumulation registers take spills at no cost in memory. Only gfx908 has a file for them alone.
  return {.Registers = Used.Vector + (Target.Processor == "gfx908" ? 0 : Used.Accumulation),
          .SpillBytes = std::min(RegisterWordBytes * Used.Spilled, Used.ScratchBytes),
          .ScratchBytes = Used.ScratchBytes,
          .By = "amdgpu " + Target.Processor};
}

} // namespace kernlint
