#pragma once

#include "Facts/Costs.h"
#include "Guess/Roles.h"
#include "Lanes/Bytecode.h"
#include "Static/Formulas.h"
#include "Static/Uniformity.h"
#include "kernlint/Frontend/Program.h"
#include "kernlint/Target/Profile.h"

namespace kernlint {

/// What holds for a kernel whatever its launch.
struct KernelModel {
  KernelModel(const Kernel &Subject, const SourceMap &Sources, const Profile &Target);

  const Kernel &Subject;
  const SourceMap &Sources;
  const Profile &Target;
  ControlFlow Flow;
  Inventory Sites;
  Recurrences Changes;
  Uniformity Uniform;
  Formulas Algebra;
  Bytecode Code;
  std::vector<Role> Roles;
  StaticCosts Costs;
};

} // namespace kernlint
