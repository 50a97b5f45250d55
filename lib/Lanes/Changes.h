#pragma once

#include "kernlint/Lanes/KernelModel.h"
#include "kernlint/Lanes/Scenario.h"

namespace kernlint {

/// Proposals that differ from `From` in one guess on which a block's condition depends, the
/// likeliest to turn it first. `Marks` is the condition's taint.
std::vector<Proposal> changesAt(const KernelModel &Model, const Scenario &Setting,
                                const Proposal &From, unsigned Block, Taint Marks);

} // namespace kernlint
