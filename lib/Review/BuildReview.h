#pragma once

#include "kernlint/Core/Lists.h"
#include "kernlint/Frontend/Arms.h"
#include "kernlint/Project/Directives.h"
#include "kernlint/Review/FileReview.h"
#include "kernlint/Rewrite/Rewrite.h"

namespace kernlint {

/// One variant of one program on one target.
class BuildReview {
public:
  /// Judges every kernel. What is known of the file itself goes into its result at once. For an
  /// `Arm`, it judges only the kernels that the arm changes.
  BuildReview(Engine &Analyser, const Build &Of, const Variant &Built, const LintOptions &Options,
              FileState &File, const ArmBuild *Arm = nullptr);

  /// Settles the kernels' findings, and adds them to the result.
  void conclude();
  /// Then: does the same for each #if arm that this build left out.
  void reviewArms();

  const Build &build() const { return Of; }

  std::vector<JudgedKernel> Kernels;

private:
  bool runs(const std::string &Rule) const {
    return Options.Rules.runs(ruleNamed(Rule), Of->Target);
  }
  Signature &signatureOf(const KernelDeclaration &Declared);
  Proposal fromHost(const KernelDeclaration &Declared, Signature &Named);
  void reviewKernel(const KernelDeclaration &Declared);
  void placeInArm(std::vector<Finding> &Findings) const;
  void addCommentFindings(std::vector<Finding> &Findings);
  void keepSources(const std::vector<Finding> &Findings);

  Engine &Analyser;
  const Build Of;
  const Variant &Built;
  const LintOptions &Options;
  FileState &File;
  FileResult &Result;
  const ArmBuild *Arm;
  const std::shared_ptr<const Program> Compiled;
  Directives Comments;
  FixMaker Fixes{*Compiled, Of->File};
};

Finding asFinding(const CompilerMessage &Error, std::string SourceLine);

} // namespace kernlint
