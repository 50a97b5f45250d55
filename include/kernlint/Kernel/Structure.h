#pragma once

#include "kernlint/Frontend/Program.h"
#include "kernlint/Kernel/Formulas.h"
#include "kernlint/Kernel/Uniformity.h"

namespace kernlint {

/// What holds for a kernel whatever its launch. The program must outlive it.
struct Structure {
  Structure(const Kernel &Subject, const SourceMap &Sources)
      : Subject(Subject), Sources(Sources), Flow(*Subject.Code),
        Sites(Flow, Subject.Declared, Sources), Changes(Flow), Uniform(Flow, Sites),
        Algebra(Flow, Sites, Changes, Sources) {}

  const Kernel &Subject;
  const SourceMap &Sources;
  ControlFlow Flow;
  Inventory Sites;
  Recurrences Changes;
  Uniformity Uniform;
  Formulas Algebra;
};

} // namespace kernlint
