#include "Wire.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

namespace kernlint {

// A structured binding has to name every member, so a new one cannot be forgotten here.
#define MEMBERS(Type, ...)                                                                         \
  template <typename Archive> void serialize(Archive &Pass, Type &Value) {                         \
    auto &[__VA_ARGS__] = Value;                                                                   \
    Pass(__VA_ARGS__);                                                                             \
  }

MEMBERS(SourceRange, File, Line, Column, EndLine, EndColumn)
MEMBERS(Extent, Size, Dimensions)
MEMBERS(Launch, Global, Local, GlobalGiven, LocalOrigin)
MEMBERS(Operations, Integer, Float, Double, Special, DoubleConversion, Control)
MEMBERS(Traffic, Requests, Transactions, Ideal, Lines, Bytes)
MEMBERS(Note, Message, Range)
MEMBERS(Finding, Rule, Level, RestsOn, Kernel, Target, Message, Range, SourceLine, Notes, Help,
        Gain)
MEMBERS(AccessSummary, Range, Text, Memory, Kind, Bytes, Step, RestsOn, Predicted)
MEMBERS(BranchSummary, Range, Text, LoopTest, UniformIn, RestsOn, OnData, Count, Splits)
MEMBERS(BarrierSummary, Range, Function, ReachedBy, PerGroup)
MEMBERS(TimeTerm, Name, Seconds)
MEMBERS(KernelSummary, Name, Target, Range, Run, StandIns, Limits, OperationsPerItem, BytesPerItem,
        MemoryWidth, ArithmeticWidth, ActiveLanes, Lanes, DivergentBranches, DivergentLoops,
        BarriersPerGroup, LocalBytes, PrivateBytes, GroupsPerUnit, Fills, Seconds, Bound, Terms,
        GuessedFigures, BestLocal, Accesses, Branches, Barriers)
MEMBERS(Signature, Name, Analyzed, Scalars, Pointers)
MEMBERS(FileResult, Path, Status, Reason, Declared, Findings, Kernels)

std::string pack(const FileResult &Result) {
  std::ostringstream Bytes;
  cereal::BinaryOutputArchive{Bytes}(Result);
  return std::move(Bytes).str();
}

FileResult unpack(const std::string &Bytes) {
  std::istringstream Stream(Bytes);
  FileResult Result;
  cereal::BinaryInputArchive{Stream}(Result);
  return Result;
}

} // namespace kernlint
