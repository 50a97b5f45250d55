// The commands that do more than print a list.
#pragma once

#include "CommandLine.h"

namespace kernlint {

enum ExitStatus : uint8_t { Clean, Findings, Failure };

/// To standard output. Throws `Error`.
void print(std::string_view Text);
/// To standard error.
void complain(const std::string &Message);

/// To the output file, or else to standard output.
void deliver(const std::string &Text, const Invocation &Wanted);
/// Throws `Error` if the output file cannot be written, so that no long job is done in vain.
void requireOutput(const Invocation &Wanted);
/// Picks the device on which the files' workers run their kernels. Throws `Error`.
void takeDevice(Invocation &Wanted);
/// For `compare` and `tune`: a device or an output file that is amiss is told before the work.
void prepareContest(Invocation &Wanted, bool Measures);

inline constexpr const char *Interrupted = "interrupted, so the results are incomplete";

/// Also complains of the files that failed.
ExitStatus statusOf(const RunResult &Result, const Invocation &Wanted);
/// Applies the baseline, prints the results, and gives the exit status.
ExitStatus conclude(RunResult Result, const Invocation &Wanted);

ExitStatus runConfirm(Invocation Wanted);
ExitStatus runFix(Invocation Wanted);
/// For a command line that was refused: if it asks for `fix -`, the input goes back unchanged.
void returnPipedInput(const std::vector<std::string> &Words);
ExitStatus runCompare(Invocation Wanted);
ExitStatus runTune(Invocation Wanted);
ExitStatus runInit(const Invocation &Wanted);
/// Returns the host's exit status.
int runRecord(const Invocation &Wanted);

} // namespace kernlint
