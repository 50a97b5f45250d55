#pragma once

#include "kernlint/Defects/Defects.h"
#include "kernlint/Engine/Engine.h"

namespace kernlint {

/// The stages that do not depend on a launch.
struct Prepared {
  Prepared(const Kernel &Subject, const SourceMap &Sources, const Profile &Target)
      : Model(Subject, Sources, Target), Costs(findCosts(Model)) {}

  const KernelModel Model;
  const StaticCosts Costs;
};

} // namespace kernlint
