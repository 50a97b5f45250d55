#pragma once

#include "kernlint/Lint/Lint.h"

namespace kernlint {

/// The findings of one kernel of another program, under the same launch.
using Rejudge = std::function<std::vector<Finding>(const Program &, const Kernel &)>;

/// Keeps a defect from resting on a guess: it has to come out word for word under the other values
/// that were as likely, or it loses rank.
class Doubts {
public:
  Doubts(const SourceFile &File, const Program &Guessed) : File(File), Guessed(Guessed) {}

  void weigh(std::vector<Finding> &Findings, const Rejudge &Again) const;

private:
  const SourceFile &File;
  const Program &Guessed;
};

} // namespace kernlint
