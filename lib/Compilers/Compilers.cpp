#include "kernlint/Compilers/Compilers.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Device/Devices.h"
#include "kernlint/Model/Processors.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Process.h"
#include "kernlint/Trace/Jobs.h"

#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace kernlint {
namespace {

using llvm::StringRef;

/// The kernel's text, preprocessed, and the options that are left to give.
Job standAlone(const SourceFile &File, const BuildOptions &Options, const std::string &Kernel,
               const DeviceInfo &Device) {
  const Instrumented Code = instrument(File, Options, Kernel);
  if (Code.Plain.empty())
    throw Error("it uses {}, which cannot be passed on", Code.Needs.back().What);
  Job Made = plainJob({Code, Kernel, Options, Device}, {});
  Made.Steps.clear();
  return Made;
}

std::string sectionOf(const std::string &Binary, StringRef Name) {
  const auto Object =
      llvm::expectedToOptional(llvm::object::ObjectFile::createELFObjectFile({Binary, ""}));
  if (Object)
    for (const llvm::object::SectionRef Each : (*Object)->sections())
      if (llvm::expectedToOptional(Each.getName()) == Name)
        return llvm::expectedToOptional(Each.getContents()).value_or("").str();
  throw Error("its output has no {} section", Name.str());
}

CompiledKernel askOcloc(const std::string &Program, const Job &Wanted, const std::string &Kernel,
                        const Profile &Target) {
  if (Target.Processor.empty() || isAmdgpu(Target))
    throw Error("{} names no processor of Intel's", Target.Name);
  const TemporaryFolder Folder;
  const std::string Source = Folder.Path + "/k.cl";
  const std::string Log = Folder.Path + "/log";
  writeFile(Source, Wanted.Source);
  std::string Failure;
  const int Status = llvm::sys::ExecuteAndWait(
      Program,
      {Program, "compile", "-q", "-file", Source, "-device", Target.Processor, "--format", "zebin",
       "-output", "k", "-output_no_suffix", "-out_dir", Folder.Path, "-options", Wanted.Options},
      std::nullopt, {StringRef(), StringRef(Log), StringRef(Log)}, CompileSeconds, 0, &Failure);
  if (StringRef(Failure).contains("timed out"))
    throw Error("it took longer than the limit of {} s", CompileSeconds);
  if (Status != 0)
    throw Error(
        "{}", Status < 0 ? Failure
                         : shortened(StringRef(readFile(Log)).trim().split('\n').first.str(), 200));
  const std::string Output = Folder.Path + "/k";
  CompiledKernel Found = readIntelInfo(
      sectionOf(readFile(llvm::sys::fs::exists(Output) ? Output : Output + ".bin"), ".ze_info"),
      Kernel);
  Found.By = "ocloc " + Target.Processor;
  return Found;
}

CompiledKernel askDriver(const Device &On, Job Wanted, const std::string &Kernel) {
  Wanted.Inspected = Kernel;
  if (On.Info.has("cl_nv_compiler_options")) {
    Wanted.Options += " -cl-nv-verbose";
    // A program from the driver's cache comes with no log.
    setenv("CUDA_CACHE_DISABLE", "1", /*overwrite=*/1);
  }
  const JobResult Told = runJob(On, std::move(Wanted), CompileSeconds);
  CompiledKernel Found = readBuildLog(Told.BuildLog, Kernel);
  Found.ScratchBytes = Found.ScratchBytes.value_or(Told.PrivateBytes);
  if (On.Info.IsGpu)
    Found.Lanes = Told.Lanes;
  Found.By = On.Info.Name;
  return Found;
}

} // namespace

VendorCompiler findCompiler(const std::string &Name) {
  if (llvm::sys::path::filename(Name).starts_with("ocloc")) {
    const std::optional<std::string> Program = findProgram(Name);
    if (!Program || !llvm::sys::fs::can_execute(*Program))
      throw Error("--compiler: there is no program {}; Debian has it in intel-opencl-icd",
                  inQuotes(Name));
    return [Program](const SourceFile &File, const BuildOptions &Options, const std::string &Kernel,
                     const Profile &Target) {
      return askOcloc(*Program, standAlone(File, Options, Kernel, {}), Kernel, Target);
    };
  }
  try {
    return [On = pickDevice(Name)](const SourceFile &File, const BuildOptions &Options,
                                   const std::string &Kernel, const Profile &) {
      return askDriver(On, standAlone(File, Options, Kernel, On.Info), Kernel);
    };
  } catch (const Error &) {
    throw Error("--compiler: {} is neither ocloc nor a device that 'kernlint devices' lists",
                inQuotes(Name));
  }
}

} // namespace kernlint
