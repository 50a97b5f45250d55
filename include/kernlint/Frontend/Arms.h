// Compiles the #if arms of a file that its first build left out.
//
// An arm counts if a host could select it: with -D, on macros that neither the file, the user nor
// the target defines. Each is built with as few changes as reach it, so choices are not multiplied.
#pragma once

#include "kernlint/Frontend/Program.h"

#include <set>

namespace kernlint {

struct ArmBuild {
  std::unique_ptr<Program> Compiled;
  /// The options that select it: "-DSTAGED -DTAPS=3".
  std::string Selection;
  /// The arm's directive.
  SourceRange Range;
  /// It takes a certain value of a macro that the code also computes with.
  bool Tunes = false;
  /// The kernels whose code no earlier build had. There is at least one.
  std::vector<const Kernel *> Changed;
  /// The names of those that no earlier build had at all.
  std::set<std::string> Added;
};

/// An error that only another build has, and that no guess can have caused.
struct BuildFault {
  CompilerMessage Error;
  std::string Selection;
  std::string Line;
};

class ArmTour {
public:
  /// `First` has no errors. The file outlives the tour.
  ArmTour(const SourceFile &File, const Program &First);
  ~ArmTour();

  /// Empty once every arm is done, or the budget is spent.
  std::optional<ArmBuild> next();
  /// After that: sentences about the arms that could not be analysed.
  std::vector<std::string> limits() const;
  /// And the errors of those, and of the host's build in double precision if it has one.
  std::vector<BuildFault> faults() const;

private:
  struct State;
  std::unique_ptr<State> Self;
};

} // namespace kernlint
