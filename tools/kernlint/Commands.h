// The commands that do more than print a list.
#pragma once

#include "CommandLine.h"

namespace kernlint {

enum ExitStatus : uint8_t { Clean, Findings, Failure };

/// To standard output. Throws `Error`.
void print(std::string_view Text);
/// To standard error.
void complain(const std::string &Message);

/// Also complains of the files that failed.
ExitStatus statusOf(const RunResult &Result, const Request &Wanted);
/// Applies the baseline, prints the results, and gives the exit status.
ExitStatus conclude(RunResult Result, const Request &Wanted);

ExitStatus runConfirm(Request Wanted);
ExitStatus runFix(Request Wanted);
ExitStatus runInit(Request Wanted);
/// Returns the host's exit status.
int runRecord(const Request &Wanted);

} // namespace kernlint
