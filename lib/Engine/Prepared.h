#pragma once

#include "kernlint/Defects/Defects.h"
#include "kernlint/Engine/Engine.h"

namespace kernlint {

struct Compilation;

/// The stages that do not depend on a launch.
struct Prepared {
  Prepared(const Kernel &Subject, const SourceMap &Sources, const Profile &Target)
      : Model(Subject, Sources, Target), Draft(draftCosts(Model, Model.Target)) {}

  const KernelModel Model;
  const StaticCosts Draft;
  /// Made when it is first needed.
  mutable std::shared_ptr<const Compilation> Built;
};

/// A scenario, and what the lanes counted in it.
struct Sample {
  Sample(const KernelModel &Model, Scenario Chosen, bool Brief)
      : Setting(std::move(Chosen)), Counted(Model, Setting,
                                            !Setting.Run.GlobalGiven ? Census::Depth::Quick
                                            : Brief                  ? Census::Depth::Brief
                                                                     : Census::Depth::Thorough) {
    Counted.explore(Model, Setting);
  }

  const Scenario Setting;
  Census Counted;
};

} // namespace kernlint
