// What a compiler makes of a kernel, as far as a vendor's tool tells.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace kernlint {

struct BuildOptions;
struct Profile;
struct SourceFile;

inline constexpr unsigned RegisterWordBytes = 4;

/// For one work-item.
struct Allocation {
  /// In words.
  unsigned Registers = 0;
  /// Of the values for which there was no register.
  unsigned SpillBytes = 0;
};

struct CompiledKernel {
  /// Not every tool tells these.
  std::optional<unsigned> Registers;
  std::optional<unsigned> SpillBytes;
  /// All of a work-item's private memory: spills, arrays and the stack.
  std::optional<unsigned> ScratchBytes;
  std::optional<unsigned> Lanes;
  /// "amdgpu gfx908"
  std::string By;
};

/// Compiles the named kernel. Throws `Error`, also when it takes too long.
using VendorCompiler = std::function<CompiledKernel(const SourceFile &, const BuildOptions &,
                                                    const std::string &, const Profile &)>;

/// What one kernel's compile may take.
inline constexpr unsigned CompileSeconds = 20;

} // namespace kernlint
