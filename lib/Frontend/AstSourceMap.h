#pragma once

#include "kernlint/Frontend/SourceMap.h"

#include <memory>

namespace kernlint {

struct EmittedCode;
struct ParsedFile;

/// Both arguments must outlive the map.
std::unique_ptr<SourceMap> mapToSource(const ParsedFile &Parsed, const EmittedCode &Code);

} // namespace kernlint
