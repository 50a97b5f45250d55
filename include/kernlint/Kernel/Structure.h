#pragma once

#include "kernlint/Frontend/Program.h"
#include "kernlint/Frontend/SourceMap.h"
#include "kernlint/Kernel/Formulas.h"
#include "kernlint/Kernel/Uniformity.h"

namespace kernlint {

/// What holds for a kernel whatever its launch. The program must outlive it.
struct Structure {
  Structure(const Kernel &Subject, const SourceMap &Sources)
      : Subject(Subject), Sources(Sources), Flow(*Subject.Code),
        Sites(Flow, Subject.Declared, Sources), Changes(Flow), Uniform(Flow, Sites),
        Algebra(Flow, Sites, Changes, Sources) {}

  SourceMap::Match sourceOf(const AccessSite &Site) const {
    using enum SourceMap::Role;
    const SourceMap::Role Wanted = Site.How != AccessSite::Via::Instruction ? Call
                                   : Site.Kind == AccessKind::Load          ? Load
                                                                            : Store;
    return Sources.find(Site.At->getDebugLoc(), Wanted, Sites.Objects[Site.Object].Described.Name);
  }

  const Kernel &Subject;
  const SourceMap &Sources;
  ControlFlow Flow;
  Inventory Sites;
  Recurrences Changes;
  Uniformity Uniform;
  Formulas Algebra;
  /// By dimension: what `onlyGuardsUse` found, which every scenario asks for.
  mutable std::array<std::optional<bool>, 3> OnlyGuardsUse;
};

} // namespace kernlint
