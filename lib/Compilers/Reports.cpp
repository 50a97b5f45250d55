// What vendors' tools say about a kernel, in their own formats.
#include "kernlint/Compilers/Compilers.h"

#include "kernlint/Core/Error.h"

#include "llvm/Support/Regex.h"
#include "llvm/Support/YAMLTraits.h"

#include <algorithm>

namespace kernlint {
namespace {

struct IntelBuffer {
  std::string Usage;
  unsigned Bytes = 0;
  bool PerItem = false;
};

struct IntelEnvironment {
  unsigned Lanes = 0;
};

struct IntelKernel {
  std::string Name;
  IntelEnvironment Environment;
  std::vector<IntelBuffer> Buffers;
};

struct IntelInfo {
  std::vector<IntelKernel> Kernels;
};

} // namespace
} // namespace kernlint

LLVM_YAML_IS_SEQUENCE_VECTOR(kernlint::IntelBuffer)
LLVM_YAML_IS_SEQUENCE_VECTOR(kernlint::IntelKernel)

namespace llvm::yaml {

template <> struct MappingTraits<kernlint::IntelBuffer> {
  static void mapping(IO &Keys, kernlint::IntelBuffer &Value) {
    Keys.mapOptional("usage", Value.Usage);
    Keys.mapOptional("size", Value.Bytes);
    Keys.mapOptional("is_simt_thread", Value.PerItem);
  }
};
template <> struct MappingTraits<kernlint::IntelEnvironment> {
  static void mapping(IO &Keys, kernlint::IntelEnvironment &Value) {
    Keys.mapOptional("simd_size", Value.Lanes);
  }
};
template <> struct MappingTraits<kernlint::IntelKernel> {
  static void mapping(IO &Keys, kernlint::IntelKernel &Value) {
    Keys.mapOptional("name", Value.Name);
    Keys.mapOptional("execution_env", Value.Environment);
    Keys.mapOptional("per_thread_memory_buffers", Value.Buffers);
  }
};
template <> struct MappingTraits<kernlint::IntelInfo> {
  static void mapping(IO &Keys, kernlint::IntelInfo &Value) {
    Keys.mapOptional("kernels", Value.Kernels);
  }
};

} // namespace llvm::yaml

namespace kernlint {

CompiledKernel readIntelInfo(std::string_view Yaml, const std::string &Kernel) {
  IntelInfo Info;
  llvm::yaml::Input Reader(llvm::StringRef(Yaml).rtrim('\0'), nullptr,
                           [](const llvm::SMDiagnostic &, void *) {});
  Reader.setAllowUnknownKeys(true);
  Reader >> Info;
  const auto Named = std::ranges::find(Info.Kernels, Kernel, &IntelKernel::Name);
  if (Reader.error() || Named == Info.Kernels.end() || !Named->Environment.Lanes)
    throw Error("its output does not describe the kernel");
  const unsigned Lanes = Named->Environment.Lanes;
  unsigned Scratch = 0;
  std::optional<unsigned> Spills = 0;
  for (const IntelBuffer &Each : Named->Buffers) {
    const unsigned Bytes = Each.PerItem ? Each.Bytes : Each.Bytes / Lanes;
    Scratch += Bytes;
    // One space for both arrays and spills does not tell how much is which.
    if (Each.Usage == "single_space")
      Spills.reset();
    else if (Each.Usage == "spill_fill_space")
      Spills = Bytes;
  }
  return {.SpillBytes = Spills, .ScratchBytes = Scratch, .Lanes = Lanes};
}

CompiledKernel readBuildLog(std::string_view Log, const std::string &Kernel) {
  const llvm::StringRef About =
      llvm::StringRef(Log).split("Function properties for " + Kernel + "\n").second;
  const auto Number = [&](const char *Pattern) -> std::optional<unsigned> {
    llvm::SmallVector<llvm::StringRef, 2> Parts;
    unsigned Value = 0;
    if (!llvm::Regex(Pattern).match(About, &Parts) || Parts[1].getAsInteger(10, Value))
      return std::nullopt;
    return Value;
  };
  return {.Registers = Number("Used ([0-9]+) registers"),
          .SpillBytes = Number("([0-9]+) bytes spill stores"),
          .ScratchBytes = Number("([0-9]+) bytes stack frame")};
}

} // namespace kernlint
