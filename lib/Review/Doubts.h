#pragma once

#include "kernlint/Engine/Engine.h"
#include "kernlint/Project/Selection.h"

namespace kernlint {

/// Keeps a defect from resting on a guess: it has to come out word for word under the other values
/// that were as likely, or it loses rank.
void weighDoubts(std::vector<Finding> &Findings, const Request &Asked, const Program &Guessed,
                 const Selection &Rules);

} // namespace kernlint
