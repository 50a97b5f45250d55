#pragma once

#include "kernlint/Core/Launch.h"
#include "kernlint/Core/SourceFile.h"
#include "kernlint/Frontend/BuildOptions.h"

namespace kernlint {

/// The values that these expressions would have at the end of the file. Throws `Error`, with the
/// compiler's reason, if one is no constant number.
std::vector<Scalar> evaluateAtEnd(const SourceFile &File, const BuildOptions &Options,
                                  const std::vector<std::string> &Expressions);

} // namespace kernlint
