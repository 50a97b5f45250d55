#include "kernlint/Review/Wire.h"

#include "kernlint/Review/Collect.h"

namespace kernlint {

KERNLINT_MEMBERS(SourceRange, File, Line, Column, EndLine, EndColumn)
KERNLINT_MEMBERS(Coverage, Reached, Total)
KERNLINT_MEMBERS(Operations, Integer, Float, Double, Special, DoubleConversion, Control, Half,
                 Comparison, Rounding)
KERNLINT_MEMBERS(CompiledKernel, Registers, SpillBytes, ScratchBytes, Lanes, By)
KERNLINT_MEMBERS(Traffic, Requests, Transactions, Ideal, Lines, Passes, Bytes)
KERNLINT_MEMBERS(ArgumentValue, Name, Value)
KERNLINT_MEMBERS(Assumptions, GlobalSize, LocalSize, Contents, Values, SubGroup, Offset)
KERNLINT_MEMBERS(Note, Message, Range)
KERNLINT_MEMBERS(Claim, Is, Predicted, At, Other, Groups, Values, NeedsData)
KERNLINT_MEMBERS(Confirmation, Is, Evidence, Assumed)
KERNLINT_MEMBERS(FixPlan, Is, At, Other, Amount, Local)
KERNLINT_MEMBERS(Edit, Range, Text, Offset, Length)
KERNLINT_MEMBERS(Fix, Title, Safe, Caution, Edits, Relaunch)
KERNLINT_MEMBERS(Finding, Rule, Level, RestsOn, Kernel, Target, AboutTarget, Message, Range,
                 SourceLine, Text, Notes, Help, Gain, Share, Claimed, Confirmed, Assumed, TurnsOn,
                 Plan, Remedy)
KERNLINT_MEMBERS(WarpSample, Addresses, ActiveLanes)
KERNLINT_MEMBERS(AccessSummary, Range, Text, Memory, Kind, Bytes, Step, RestsOn, Predicted,
                 Measured, Sample)
KERNLINT_MEMBERS(LineCost, Range, Seconds, Text)
KERNLINT_MEMBERS(Guess, Is, Name, What, Supply, FromHost)
KERNLINT_MEMBERS(BranchCounts, Count, Splits)
KERNLINT_MEMBERS(BranchSummary, Range, Text, LoopTest, UniformIn, RestsOn, OnData, Predicted,
                 Measured)
KERNLINT_MEMBERS(BarrierSummary, Range, Function, ReachedBy, PerGroup)
KERNLINT_MEMBERS(RecordedTime, Device, Took)
KERNLINT_MEMBERS(RunSummary, Device, Arguments, TracedGroups, Time, Problem)
KERNLINT_MEMBERS(Roofline, Bytes, Operations, BytesPerSecond, OperationsPerSecond, Seconds)
KERNLINT_MEMBERS(NextStep, Id, Title, Gain, Places, Sketch, Supposing, Plan, Remedy)
KERNLINT_MEMBERS(TimeTerm, Name, Seconds)
KERNLINT_MEMBERS(KernelSummary, Name, Target, Range, Run, StandIns, Limits, Covered,
                 OperationsPerItem, BytesPerItem, MemoryWidth, ArithmeticWidth, ActiveLanes, Lanes,
                 DivergentBranches, DivergentLoops, BarriersPerGroup, LocalBytes, PrivateBytes,
                 GroupsPerUnit, Fills, Seconds, Bound, Terms, GuessedFigures, BestLocal, Accesses,
                 Branches, Barriers, Ran, Recorded, Replayed, Case, Model, Lines, GranuleBytes,
                 Banks, Compiled, WarpsPerUnit, LikelySeconds, LowerBound, Roof, Steps)
KERNLINT_MEMBERS(Signature, Name, Range, Analyzed, Guessed, RecordedSeconds, Scalars, Pointers,
                 Images, InHost)
KERNLINT_MEMBERS(FileResult, Path, Status, Reason, Declared, Findings, Kernels, Guesses,
                 CompiledOut, Unfinished, Limits, Includes, UsedSuppressions, Sources, Unjudged,
                 Errors, Accepted)

std::string pack(const FileResult &Result) { return toBytes(Result); }

FileResult unpack(const TaskOutcome &Outcome, const std::string &Path) {
  return Outcome.Failure.empty() ? fromBytes<FileResult>(Outcome.Output)
                                 : FileResult{Path, FileStatus::Failed, Outcome.Failure};
}

} // namespace kernlint
