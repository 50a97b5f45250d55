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

/// In seconds, on a GPU.
struct Timing {
  double Median = 0;
  double Least = 0;
  double Most = 0;
  size_t Launches = 0;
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

struct KernelSummary {
  std::string Name;
  std::string Target;
  SourceRange Range;
  Launch Run;
  std::vector<std::string> StandIns;
  std::vector<std::string> Limits;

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
};

enum class FileStatus : uint8_t { Analyzed, Skipped, Failed };

const char *toString(FileStatus Status);
const char *toString(BarrierSummary::Reach Reach);

/// The names by which options refer to a kernel and its arguments.
struct Signature {
  std::string Name;
  bool Analyzed = false;
  std::vector<std::string> Scalars;
  std::vector<std::string> Pointers;
};

struct FileResult {
  std::string Path;
  FileStatus Status = FileStatus::Analyzed;
  std::string Reason;
  std::vector<Signature> Declared;
  std::vector<Finding> Findings;
  std::vector<KernelSummary> Kernels;
};

struct RunResult {
  std::vector<std::string> Targets;
  /// Their findings have moved to `Findings`.
  std::vector<FileResult> Files;
  /// Most serious first, and then by gain.
  std::vector<Finding> Findings;
};

} // namespace kernlint
