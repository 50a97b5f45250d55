// How the values that several commands pass between processes are laid out.
#pragma once

#include "kernlint/Core/Contests.h"
#include "kernlint/Core/Serialize.h"

namespace kernlint {

KERNLINT_MEMBERS(Launch, Global, Local, GlobalGiven, LocalOrigin, Offset, SubGroup, SubGroupKnown,
                 OffsetKnown)
KERNLINT_MEMBERS(Proposal, Global, Local, SubGroup, Arguments, Results)
KERNLINT_MEMBERS(LaunchChange, SwapsDimensions, Coarsening, CountArgument, Local)
KERNLINT_MEMBERS(Timing, Median, Least, Most, Launches)
KERNLINT_MEMBERS(Lap, Time, Problem, DiffersAt, Compared)

} // namespace kernlint
