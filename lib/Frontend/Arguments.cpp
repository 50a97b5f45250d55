#include "kernlint/Frontend/Arguments.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

/// The value of __OPENCL_VERSION__, which Clang does not define, for a target that states none.
std::string deviceVersion(llvm::StringRef Standard) {
  if (Standard.starts_with("CL3") || Standard == "CLC++2021")
    return "300";
  return Standard == "CL2.0" || Standard.starts_with("CLC++") ? "200" : "120";
}

} // namespace

std::vector<std::string> languageArguments(const BuildOptions &Options) {
  std::vector<std::string> Words = {
      "-x", "cl", "-w",
      // Newer Clangs make errors of these, which drivers accept.
      "-Wno-incompatible-pointer-types", "-Wno-parentheses", "-ferror-limit", "1000",
      "-fgnu-keywords", "-fdollars-in-identifiers", "-fno-spell-checking", "-nostdsysteminc",
      "-nobuiltininc", "-isystem", HeaderFolder, "-fdeclare-opencl-builtins",
      "-finclude-default-header", "-D__OPENCL_VERSION__=" + deviceVersion(Options.Standard),
      "-include", PreambleFile};
  if (!Options.Standard.empty())
    Words.push_back("-cl-std=" + Options.commonStandard());
  llvm::append_range(Words, Options.Flags);
  llvm::append_range(Words, Options.Macros);
  for (const std::string &Folder : Options.IncludeFolders)
    Words.insert(Words.end(), {"-I", Folder});
  for (const std::string &Prelude : Options.Preludes)
    Words.insert(Words.end(), {"-include", Prelude});
  return Words;
}

std::vector<std::string> clangArguments(const BuildOptions &Options) {
  std::vector<std::string> Words = {"-triple", "spir64-unknown-unknown",
                                    // -O1 gives C99 inline helpers their bodies. No optimiser runs.
                                    "-O1", "-U__OPTIMIZE__", "-disable-lifetime-markers",
                                    "-funroll-loops", "-relaxed-aliasing",
                                    "-debug-info-kind=line-tables-only"};
  llvm::append_range(Words, languageArguments(Options));
  return Words;
}

/// Clang's spir64 names itself, and claims every vendor's extensions at once. No device does that.
std::string targetMacros(const BuildOptions &Options) {
  std::vector<std::string> Hidden = {"cl_amd_media_ops",
                                     "cl_amd_media_ops2",
                                     "cl_intel_subgroups",
                                     "cl_intel_subgroups_char",
                                     "cl_intel_subgroups_short",
                                     "cl_intel_subgroups_long",
                                     "cl_intel_subgroup_buffer_prefetch",
                                     "cl_intel_subgroup_local_block_io",
                                     "cl_intel_bfloat16_conversions",
                                     "cl_intel_required_subgroup_size",
                                     "cl_intel_device_side_avc_motion_estimation",
                                     "__SPIR",
                                     "__SPIR__",
                                     "__SPIR64",
                                     "__SPIR64__"};
  llvm::append_range(Hidden, Options.TargetLacks);
  std::string Text;
  for (const std::string &Name : Hidden)
    if (!Options.setsMacro(Name))
      Text += fmt::format("#undef {}\n", Name);
  // Clang declares the built-ins that take pointers under one of these two macros.
  if (llvm::is_contained(Hidden, "__opencl_c_generic_address_space"))
    Text += "#define __opencl_c_named_address_space_builtins 1\n";
  if (Options.Standard == "CL3.1")
    Text += "#define CL_VERSION_3_1 310\n#define __OPENCL_C_VERSION__ 310\n";
  for (const llvm::StringRef Macro : Options.TargetMacros)
    if (const auto [Name, Value] = Macro.split('='); !Options.setsMacro(Name))
      Text += fmt::format("#define {} {}\n", Name.str(), Value.empty() ? "1" : Value.str());
  return Text;
}

} // namespace kernlint
