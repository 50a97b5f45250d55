// What a run hands to the printers.
#pragma once

#include "kernlint/Core/Finding.h"

namespace kernlint {

struct AccessSummary {
  SourceRange Range;
  std::string Text;
  Space Memory = Space::Global;
  AccessKind Kind = AccessKind::Load;
  unsigned Bytes = 0;
  /// Bytes between neighbouring work-items; empty where no single stride holds.
  std::optional<std::string> Stride;
  Basis RestsOn = Basis::Exact;
  /// For the whole launch; empty where it cannot be known.
  std::optional<Traffic> Predicted;
  /// For the traced groups.
  std::optional<Traffic> Measured;
  /// The most wasteful request seen.
  WarpSample Sample;
};

struct BranchCounts {
  double Executions = 0;
  double Splits = 0;
};

struct BranchSummary {
  SourceRange Range;
  std::string Text;
  bool LoopTest = false;
  Scope UniformIn = Scope::Launch;
  Basis RestsOn = Basis::Exact;
  /// Data decides it, so its splits cannot be known.
  bool OnData = false;
  BranchCounts Predicted;
  std::optional<BranchCounts> Measured;
};

struct BarrierSummary {
  enum class Reach : uint8_t { All, AllSampled, Some, None };
  SourceRange Range;
  std::string Function;
  Reach ReachedBy = Reach::All;
  double PerGroup = 0;
};

/// One physical limit, and the time that the launch would take under it alone.
struct TimeTerm {
  std::string Name;
  double Seconds = 0;
};

/// In seconds.
struct Timing {
  double Median = 0;
  double Least = 0;
  double Most = 0;
  size_t Launches = 0;
};

/// What a launch took while its host was recorded.
struct RecordedTime {
  std::string Device;
  Timing Took;
};

/// How `confirm` ran a kernel.
struct RunSummary {
  std::string Device;
  std::vector<std::string> Arguments;
  int64_t TracedGroups = 0;
  std::optional<Timing> Time;
  /// Why it was not traced, or not timed.
  std::string Problem;
};

/// A line's part of its kernel's estimated time.
struct LineCost {
  SourceRange Range;
  double Seconds = 0;
  std::string Text;
};

/// The least that a launch has to do, and the least time in which its target could.
struct Roofline {
  /// Each byte that it uses counts once.
  double Bytes = 0;
  /// Less those that steer loops and make addresses.
  double Operations = 0;
  double BytesPerSecond = 0;
  /// For this kernel's mix of operations.
  double OperationsPerSecond = 0;
  /// With the cost of launching.
  double Seconds = 0;

  bool boundByMemory() const { return Bytes / BytesPerSecond >= Operations / OperationsPerSecond; }
};

/// Something that would make a kernel faster. It is advice, and fails no gate.
struct NextStep {
  /// Its own, or that of the rule whose finding it cures.
  std::string Id;
  std::string Title;
  /// The kernel's estimated time over its time afterwards.
  double Gain = 1;
  /// The code concerned, the main piece first. Never empty.
  std::vector<SourceRange> Places;
  /// Lines of code that show the idea.
  std::vector<std::string> Sketch;
  /// What the gain takes for granted about data: "rows hold 32 elements".
  std::string Supposing;
  FixPlan Plan;
  std::optional<Fix> Remedy;
};

/// Of the accesses in the source that some launch could run.
struct Coverage {
  unsigned Reached = 0;
  unsigned Total = 0;
};

struct KernelSummary {
  std::string Name;
  std::string Target;
  SourceRange Range;
  Launch Run;
  std::vector<ArgumentValue> StandIns;
  std::vector<std::string> Limits;
  Coverage Covered;

  Operations OperationsPerItem;
  double BytesPerItem = 0;
  double MemoryWidth = 0;
  double ArithmeticWidth = 1;
  double ActiveLanes = 0;
  unsigned Lanes = 0;
  unsigned DivergentBranches = 0;
  unsigned DivergentLoops = 0;
  double BarriersPerGroup = 0;
  int64_t LocalBytes = 0;
  int64_t PrivateBytes = 0;
  double GroupsPerUnit = 0;
  double Fills = 0;

  double Seconds = 0;
  std::string Bound;
  std::vector<TimeTerm> Terms;
  /// The profile's guessed figures on which the bound rests.
  std::vector<std::string> GuessedFigures;
  /// Empty where the kernel's code fixes the local size.
  std::optional<Extent> BestLocal;

  std::vector<AccessSummary> Accesses;
  std::vector<BranchSummary> Branches;
  std::vector<BarrierSummary> Barriers;
  std::optional<RunSummary> Ran;
  std::optional<RecordedTime> Recorded;
  /// The arguments whose given contents the counts rest on.
  std::vector<std::string> Replayed;

  /// Tells apart the variants and launches of one kernel.
  std::string Case;
  /// Names the model and the figures behind the times.
  std::string Model;
  std::vector<LineCost> Lines;
  unsigned GranuleBytes = 0;
  unsigned Banks = 0;

  /// Empty where the target has no registers to run out of.
  std::optional<CompiledKernel> Compiled;
  double WarpsPerUnit = 0;
  /// Nine in ten measured times lay within these.
  std::array<double, 2> LikelySeconds = {};
  /// Data decides trips, addresses or retries, so the time may be any amount longer.
  bool LowerBound = false;
  /// Empty for an FPGA, whose arithmetic is as wide as it is built.
  std::optional<Roofline> Roof;
  /// Best first. Empty if they were not looked for.
  std::optional<std::vector<NextStep>> Steps;

  /// What any step could gain is then about as much as an estimate is off.
  bool nearRoofline() const { return Roof && !LowerBound && Seconds < 1.3 * Roof->Seconds; }
};

enum class FileStatus : uint8_t { Analyzed, Assumed, Skipped, Failed };

const char *toString(FileStatus Status);
const char *toString(BarrierSummary::Reach Reach);

/// The names by which options refer to a kernel and its arguments.
struct Signature {
  std::string Name;
  SourceRange Range;
  bool Analyzed = false;
  bool Guessed = false;
  /// The estimate for all its recorded launches.
  double RecordedSeconds = 0;
  std::vector<std::string> Scalars;
  std::vector<std::string> Pointers;
  std::vector<std::string> Images;
  /// The launch that the project's host code seems to make, and where.
  std::optional<std::pair<Proposal, SourceRange>> InHost;
};

struct FileResult {
  std::string Path;
  FileStatus Status = FileStatus::Analyzed;
  std::string Reason;
  std::vector<Signature> Declared;
  std::vector<Finding> Findings;
  std::vector<KernelSummary> Kernels;
  std::vector<Guess> Guesses;
  /// Kernels that an #if leaves out, and those whose text the host has yet to finish.
  std::vector<std::string> CompiledOut;
  std::vector<std::string> Unfinished;
  /// Sentences about whatever was not analysed.
  std::vector<std::string> Limits;
  std::vector<std::string> Includes;
  /// A comment, and the name in it.
  std::vector<std::pair<SourceRange, std::string>> UsedSuppressions;
  std::map<std::string, std::string> Sources;
  /// The rules that were switched off for it.
  std::vector<std::string> Unjudged;
  /// Where it does not compile, and whether the baseline accepts that.
  std::vector<SourceRange> Errors;
  bool Accepted = false;

  /// It failed, and no finding says why.
  bool wasGivenUp() const { return Status == FileStatus::Failed && Errors.empty(); }
};

struct RunResult {
  std::vector<std::string> Targets;
  /// Their findings have moved to `Findings`.
  std::vector<FileResult> Files;
  /// Most serious first, and then by gain.
  std::vector<Finding> Findings;
  /// The text of the files that findings point at, if it was asked for.
  std::map<std::string, std::string> Sources;
  /// About the run as a whole.
  std::vector<std::string> Remarks;
  /// Warnings and errors that the baseline hides.
  size_t Accepted = 0;
};

} // namespace kernlint
