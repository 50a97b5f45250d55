// Finds kernels in the strings of host programs.
#pragma once

#include "kernlint/Core/SourceFile.h"

#include <cstdint>
#include <string_view>

namespace kernlint {

enum class FileKind : uint8_t { Other, OpenCl, C, Python };

/// By its extension.
FileKind kindOfFile(const std::string &Path);

/// Lisp shares the extension .cl.
bool isLisp(std::string_view Text);

/// The names after "kernel void", comments and strings included. It is quick, and so a first sieve.
std::vector<std::string> kernelsNamedIn(std::string_view Text);

/// Whether it defines a kernel in its code, perhaps with a macro such as KERNEL.
bool seemsToDefineKernel(std::string_view Text);

/// Blanks the quotes of a file that is made of raw strings, so that every byte keeps its place.
/// Returns whether it was one.
bool unwrapRawStrings(std::string &Text);

/// The OpenCL programs in a file: the file itself, or each string that holds a kernel. A format's
/// placeholder becomes a name that starts with '$'.
std::vector<SourceFile> programsIn(SourceFile File);

/// Whatever in a file could be part of a program: the file itself, unless it is a host's, and each
/// run of strings that looks like code. Those have stretches into the file, and no origins.
std::vector<SourceFile> codeIn(SourceFile File);

} // namespace kernlint
