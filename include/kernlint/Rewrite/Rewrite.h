// From a finding's plan to edits of the author's source.
#pragma once

#include "kernlint/Frontend/Program.h"

namespace kernlint {

class OtherBuilds;

/// Makes the fixes for one program.
class FixMaker {
public:
  FixMaker(const Program &Compiled, const SourceFile &File);
  ~FixMaker();

  /// Empty unless the source shows that the plan's preconditions hold.
  std::optional<Fix> make(const FixPlan &Plan, const KernelFacts &Facts);

private:
  const Program &Compiled;
  const SourceFile &File;
  /// Read when the first plan needs it.
  std::unique_ptr<const OtherBuilds> Builds;
};

} // namespace kernlint
