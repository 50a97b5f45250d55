// From a request to an analysed kernel. docs/architecture.md explains the stages.
#pragma once

#include "kernlint/Core/Result.h"
#include "kernlint/Engine/Request.h"
#include "kernlint/Frontend/Program.h"
#include "kernlint/Model/Estimate.h"

#include <set>
#include <unordered_map>

namespace kernlint {

struct Compiled;
struct Prepared;
struct Sample;
struct StaticCosts;

/// How much of a kernel runs, under its request and under other stand-ins.
struct Reach {
  struct Step {
    Proposal Proposed;
    /// The accesses and barriers that no earlier step runs.
    std::set<SourceRange> Adds;
    /// It overrules a condition whose constants may be guesses.
    bool Forced = false;
  };
  std::vector<Step> Further;
  /// Stand-ins under which far more runs than under those of the request.
  std::optional<Proposal> Better;
  Coverage Covered;
  std::vector<Shortfall> Unreached;
};

/// It keeps its program alive.
struct AnalysedKernel {
  Request Asked;
  KernelFacts Facts;
  Estimate Time;
  std::shared_ptr<const Program> Source;
  std::shared_ptr<const Prepared> Stages;
  /// The blocks that ran.
  std::vector<unsigned> Visited;
  std::shared_ptr<const Sample> Sampled;
  /// A draft's, until it is compiled.
  std::shared_ptr<const StaticCosts> Costs;
  /// Sentences about the compilers that failed on it.
  std::vector<std::string> Fallbacks;

  const Profile &target() const;
  /// The same, with the costs of optimised code. Registers come from `Named` if it is set, or else
  /// from AMD's compiler if the target is AMD's.
  AnalysedKernel compiled(const VendorCompiler &Named = {}) const;
  /// The same launch and arguments in groups of another shape, from few samples.
  Workload workloadIn(const Extent &Local) const;
  /// By access: what neighbours have in common, in groups of this shape.
  std::vector<Reuse> reuseIn(const Extent &Local) const;
  /// Searches for stand-ins that run the rest of the kernel.
  Reach reach() const;
  /// Launches that state what this one guessed, and are as natural as the guess.
  std::vector<LaunchOptions> rivals() const;
  /// The estimate, shared among the lines of the source.
  std::vector<LineCost> lines() const;
  SubGroupExchanges exchanges() const;
  /// One of `stageNames`, as text for a developer.
  std::string dump(std::string_view Stage) const;
};

std::vector<std::string> stageNames();

/// What it has worked out is used again for as long as anybody holds on to it.
class Engine {
public:
  std::shared_ptr<const Program> compile(const Build &Wanted);
  /// Takes a program that was compiled elsewhere as that of this build.
  std::shared_ptr<const Program> adopt(const Build &Of, std::unique_ptr<const Program> Code);
  /// Throws `Error` if there is no such kernel, or the launch does not fit it.
  AnalysedKernel analyse(const Request &Wanted);
  /// By kernel: the numbers of the parameters whose contents decide its addresses or paths.
  std::map<std::string, std::vector<uint32_t>> steeringParameters(const Build &Wanted);

private:
  std::shared_ptr<Compiled> find(const Build &Wanted);

  std::unordered_map<Build, std::weak_ptr<Compiled>> Programs;
};

} // namespace kernlint
