// The errors of another build that are the author's, and not those of a guess.
#pragma once

#include "Recovery/Search.h"
#include "kernlint/Frontend/Arms.h"

namespace kernlint {

/// The first error, if no macro could mend it.
std::optional<BuildFault> selfContainedFault(const Attempt &Failed, const SourceFile &File);

/// The first error once the types that the host defines as floats are its doubles.
std::optional<BuildFault> faultInDoubles(const Recovered &Built, const SourceFile &File);

} // namespace kernlint
