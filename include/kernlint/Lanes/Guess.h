// Most users give no launch and no arguments, so both are inferred from how the kernel uses them.
#pragma once

#include "kernlint/Lanes/KernelModel.h"
#include "kernlint/Lanes/Scenario.h"

namespace kernlint {

/// Completes what the user gave. An assumed launch is large, and fits the kernel's local arrays.
Launch inferLaunch(const KernelModel &Model, const LaunchOptions &Options);

/// The largest local size in each dimension that the kernel's constants allow; 0 if they say none.
Index impliedLocalSize(const KernelModel &Model);

bool usesSubGroups(const KernelModel &Model);

/// Other launches that the kernel's author could as well have had in mind as this one. Each states
/// one choice that `Options` leaves open.
std::vector<LaunchOptions> rivalsOf(const KernelModel &Model, const LaunchOptions &Options,
                                    const Launch &Run);

/// Whether the kernel asks for no id at all.
bool isSingleItem(const KernelModel &Model);

enum class StandIns : uint8_t {
  Fitting,  ///< Sizes match the launch, so every guard passes.
  Ragged,   ///< Sizes fall just short, so guards fail in the last group.
  Unrelated ///< No two are alike. What holds here as well does not hang on a coincidence.
};

/// Throws `Error` if a given value does not fit its parameter.
Scenario chooseArguments(const KernelModel &Model, const LaunchOptions &Options, const Launch &Run,
                         StandIns Style);

/// The formula's value, if the scenario decides it.
std::optional<int64_t> valueOf(const Polynomial &Formula, const KernelModel &Model,
                               const Scenario &Setting);

} // namespace kernlint
