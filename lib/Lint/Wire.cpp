#include "Wire.h"

#include "kernlint/Core/Serialize.h"

namespace kernlint {

KERNLINT_MEMBERS(SourceRange, File, Line, Column, EndLine, EndColumn)
KERNLINT_MEMBERS(Launch, Global, Local, GlobalGiven, LocalOrigin)
KERNLINT_MEMBERS(Operations, Integer, Float, Double, Special, DoubleConversion, Control)
KERNLINT_MEMBERS(Traffic, Requests, Transactions, Ideal, Lines, Bytes)
KERNLINT_MEMBERS(Note, Message, Range)
KERNLINT_MEMBERS(Claim, Is, Predicted, At, Other, Groups, Values, NeedsData)
KERNLINT_MEMBERS(Confirmation, Is, Evidence)
KERNLINT_MEMBERS(Finding, Rule, Level, RestsOn, Kernel, Target, Message, Range, SourceLine, Notes,
                 Help, Gain, Claimed, Confirmed)
KERNLINT_MEMBERS(AccessSummary, Range, Text, Memory, Kind, Bytes, Step, RestsOn, Predicted,
                 Measured)
KERNLINT_MEMBERS(BranchCounts, Count, Splits)
KERNLINT_MEMBERS(BranchSummary, Range, Text, LoopTest, UniformIn, RestsOn, OnData, Predicted,
                 Measured)
KERNLINT_MEMBERS(BarrierSummary, Range, Function, ReachedBy, PerGroup)
KERNLINT_MEMBERS(Timing, Median, Least, Most, Launches)
KERNLINT_MEMBERS(RunSummary, Device, Arguments, TracedGroups, Time, Problem)
KERNLINT_MEMBERS(TimeTerm, Name, Seconds)
KERNLINT_MEMBERS(KernelSummary, Name, Target, Range, Run, StandIns, Limits, OperationsPerItem,
                 BytesPerItem, MemoryWidth, ArithmeticWidth, ActiveLanes, Lanes, DivergentBranches,
                 DivergentLoops, BarriersPerGroup, LocalBytes, PrivateBytes, GroupsPerUnit, Fills,
                 Seconds, Bound, Terms, GuessedFigures, BestLocal, Accesses, Branches, Barriers,
                 Ran)
KERNLINT_MEMBERS(Signature, Name, Analyzed, Scalars, Pointers)
KERNLINT_MEMBERS(FileResult, Path, Status, Reason, Declared, Findings, Kernels)

std::string pack(const FileResult &Result) { return toBytes(Result); }
FileResult unpack(const std::string &Bytes) { return fromBytes<FileResult>(Bytes); }

} // namespace kernlint
