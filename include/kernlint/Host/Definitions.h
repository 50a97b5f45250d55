// What a host defines for its kernels.
#pragma once

#include "kernlint/Host/Values.h"

namespace kernlint {

struct HostDefinition {
  /// Such as "(a,b)", for a macro that takes arguments.
  std::string Parameters;
  /// Empty where the host computes it.
  std::optional<std::string> Value;
  /// What it computes has the suffix of a float.
  bool IsFloat = false;
  /// It is known to be meant for a compiler, and is not just a key with a value.
  bool ForCompiler = true;
  size_t Token = 0;
};

/// A quick look at whether a host defines anything, and at whether it may define this name.
bool mayDefineMacros(std::string_view Text, bool Python);
bool mayDefine(std::string_view Text, std::string_view Name, bool Python);

/// From "-DNAME=", "#define NAME" and "typedef TYPE NAME;" in strings, from entries such as
/// `defines["NAME"] = ...`, and from calls such as `define(NAME, ...)`.
std::vector<HostDefinition> definitionsOf(std::string_view Name, HostValues &Host);

} // namespace kernlint
