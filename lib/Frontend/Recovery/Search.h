// Each unknown name gets a list of things that it might be, from how it is used. The likeliest are
// tried first, and an error that remains turns the guesses near it to their next choice.
#pragma once

#include "Recovery/Recover.h"

namespace kernlint {

/// `Strict` is the parse that failed under these options.
Recovered guess(const SourceFile &File, BuildOptions Options, std::unique_ptr<ParsedFile> Strict);

} // namespace kernlint
