// The tasks and the variants that a recording stands for.
#pragma once

#include "Project.h"
#include "kernlint/Project/Agenda.h"

namespace kernlint {

/// One task for each program, traced back to its files.
void addRecordedPrograms(Agenda &Planned, const std::string &Path, const Recording &Seen,
                         const LintOptions &Given, const std::shared_ptr<Project> &Settings);

/// A file as it is today is built in each of the ways in which its kernels were recorded.
std::vector<Variant> variantsOf(const std::string &Path, const Recording &Seen);

} // namespace kernlint
