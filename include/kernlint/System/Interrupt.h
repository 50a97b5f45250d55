#pragma once

namespace kernlint {

/// From now on Ctrl-C and SIGTERM only raise a flag, so that results can still be handed in.
void catchInterrupts();
bool interrupted();

} // namespace kernlint
