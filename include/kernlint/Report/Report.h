// One printer for each output format.
#pragma once

#include "kernlint/Core/Result.h"

#include <span>

namespace kernlint {

struct PrintOptions {
  bool Colour = false;
  /// Formats for people otherwise only count the notes.
  bool Notes = false;
  /// Each kernel's estimates as well as the findings.
  bool Estimates = false;
  /// How each kernel was run, and what was measured.
  bool Runs = false;
};

struct Format {
  const char *Name;
  std::string (*Print)(const RunResult &, const PrintOptions &);
};

/// The default comes first.
std::span<const Format> allFormats();

} // namespace kernlint
