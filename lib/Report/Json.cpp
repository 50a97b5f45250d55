#include "Json.h"

#include "Printers.h"
#include "kernlint/Core/Numbers.h"
#include "kernlint/Report/Terminal.h"

#include <cmath>

namespace kernlint::json {
namespace {

using json::toJson;

constexpr int SchemaVersion = 1;

Json count(double Value) { return Value < 1e18 ? Json(std::llround(Value)) : Json(Value); }
double hundredths(double Value) { return std::round(Value * 100) / 100; }

Json toJson(const Extent &Size) { return sidesOf(Size); }

Json toJson(const Traffic &Counts) {
  return {{"requests", count(Counts.Requests)},
          {"transactions", count(Counts.Transactions)},
          {"ideal", count(Counts.Ideal)}};
}

Json toJson(const BranchCounts &Counts) {
  return {{"executions", count(Counts.Executions)}, {"split", count(Counts.Splits)}};
}

Json toJson(const RunSummary &Ran) {
  Json Out = {
      {"device", Ran.Device}, {"arguments", Ran.Arguments}, {"traced_groups", Ran.TracedGroups}};
  if (Ran.Time)
    Out["seconds"] = toJson(*Ran.Time);
  if (!Ran.Problem.empty())
    Out["problem"] = Ran.Problem;
  return Out;
}

Json toJson(const Note &Each) {
  Json Out = {{"message", Each.Message}};
  if (Each.Range)
    Out["location"] = toJson(*Each.Range);
  return Out;
}

Json toJson(const AccessSummary &Each) {
  Json Out = {{"location", toJson(Each.Range)},
              {"text", Each.Text},
              {"space", toString(Each.Memory)},
              {"kind", toString(Each.Kind)},
              {"bytes", Each.Bytes},
              {"stride", Each.Stride ? Json(*Each.Stride) : Json()},
              {"basis", toString(Each.RestsOn)}};
  if (Each.Predicted)
    Out["predicted"] = toJson(*Each.Predicted);
  if (Each.Measured)
    Out["measured"] = toJson(*Each.Measured);
  return Out;
}

Json toJson(const BranchSummary &Each) {
  Json Out = {{"location", toJson(Each.Range)},
              {"text", Each.Text},
              {"kind", Each.LoopTest ? "loop" : "branch"},
              {"uniform_in", toString(Each.UniformIn)},
              {"basis", toString(Each.RestsOn)}};
  if (!Each.OnData)
    Out["predicted"] = toJson(Each.Predicted);
  if (Each.Measured)
    Out["measured"] = toJson(*Each.Measured);
  return Out;
}

Json toJson(const BarrierSummary &Each) {
  return {{"location", toJson(Each.Range)},
          {"function", Each.Function},
          {"reached_by", toString(Each.ReachedBy)},
          {"per_group", hundredths(Each.PerGroup)}};
}

Json toJson(const Edit &Each) { return {{"location", toJson(Each.Range)}, {"text", Each.Text}}; }

Json toJson(const Guess &Each) {
  return {{"message", Each.What}, {"option", Each.Supply.empty() ? Json() : Json(Each.Supply)}};
}

template <typename Element> Json listOf(const std::vector<Element> &Elements) {
  Json List = Json::array();
  for (const Element &Each : Elements)
    List.push_back(toJson(Each));
  return List;
}

Json fixesOf(const std::optional<Fix> &Remedy) {
  Json All = Json::array();
  if (Remedy)
    All.push_back({{"title", Remedy->Title},
                   {"safe", Remedy->Safe},
                   {"caution", Remedy->Caution},
                   {"edits", listOf(Remedy->Edits)}});
  return All;
}

void addAdvice(Json &Out, const KernelSummary &Kernel) {
  Out["lines"] = Json::array();
  for (const LineCost &Each : Kernel.Lines)
    Out["lines"].push_back({{"location", toJson(Each.Range)},
                            {"seconds", Each.Seconds},
                            {"share", Each.Seconds / Kernel.Seconds}});
  if (const std::optional<Roofline> &Roof = Kernel.Roof)
    Out["roofline"] = {{"bytes", count(Roof->Bytes)},
                       {"operations", count(Roof->Operations)},
                       {"bound", Roof->boundByMemory() ? "memory" : "arithmetic"},
                       {"seconds", Roof->Seconds},
                       {"distance", hundredths(Kernel.Seconds / Roof->Seconds)},
                       {"near", Kernel.nearRoofline()}};
  Out["steps"] = Json::array();
  for (const NextStep &Each : Kernel.Steps.value_or(std::vector<NextStep>()))
    Out["steps"].push_back({{"id", Each.Id},
                            {"title", describe(Each)},
                            {"gain", hundredths(Each.Gain)},
                            {"location", toJson(Each.Places.front())},
                            {"locations", listOf(Each.Places)},
                            {"sketch", Each.Sketch},
                            {"fixes", fixesOf(Each.Remedy)}});
}

Json kernelOf(const KernelSummary &Each) {
  const Operations &Work = Each.OperationsPerItem;
  Json Terms = Json::object();
  for (const TimeTerm &Term : Each.Terms)
    Terms[Term.Name] = Term.Seconds;
  Json Out = {{"name", Each.Name},
              {"target", Each.Target},
              {"location", toJson(Each.Range)},
              {"launch", toJson(Each.Run)},
              {"assumed_values", toStrings(Each.StandIns)},
              {"limits", Each.Limits},
              {"coverage", {{"reached", Each.Covered.Reached}, {"total", Each.Covered.Total}}},
              {"work_per_item",
               {{"operations", hundredths(Work.total())},
                {"bytes", hundredths(Each.BytesPerItem)},
                {"integer", hundredths(Work.Integer)},
                {"float", hundredths(Work.floats() + Work.Half)},
                {"double", hundredths(Work.Double + Work.DoubleConversion)},
                {"special", hundredths(Work.Special)},
                {"control", hundredths(Work.Control)}}},
              {"vector_width",
               {{"memory_bytes", hundredths(Each.MemoryWidth)},
                {"arithmetic", hundredths(Each.ArithmeticWidth)}}},
              {"active_lanes", hundredths(Each.ActiveLanes)},
              {"divergent_branches", Each.DivergentBranches},
              {"divergent_loops", Each.DivergentLoops},
              {"barriers_per_group", hundredths(Each.BarriersPerGroup)},
              {"local_bytes", Each.LocalBytes},
              {"private_bytes", Each.PrivateBytes},
              {"groups_per_unit", count(Each.GroupsPerUnit)},
              {"warps_per_unit", count(Each.WarpsPerUnit)},
              {"fills", Each.Fills},
              {"best_local", Each.BestLocal ? toJson(*Each.BestLocal) : Json()},
              {"bound", Each.Bound},
              {"estimated_seconds", Each.Seconds},
              {"estimated_range", Each.LikelySeconds},
              {"lower_bound", Each.LowerBound},
              {"terms", Terms},
              {"guessed_figures", Each.GuessedFigures},
              {"accesses", listOf(Each.Accesses)},
              {"branches", listOf(Each.Branches)},
              {"barriers", listOf(Each.Barriers)}};
  if (!Each.Case.empty())
    Out["case"] = Each.Case;
  if (const std::optional<CompiledKernel> &Built = Each.Compiled) {
    for (const auto &[Key, Told] : {std::pair("registers", Built->Registers),
                                    {"spill_bytes", Built->SpillBytes},
                                    {"scratch_bytes", Built->ScratchBytes},
                                    {"lanes", Built->Lanes}})
      Out["compiled"][Key] = Told ? Json(*Told) : Json();
    Out["compiled"]["by"] = Built->By;
  }
  if (Each.Recorded)
    Out["recorded"] = {{"device", Each.Recorded->Device}, {"seconds", toJson(Each.Recorded->Took)}};
  if (!Each.Replayed.empty())
    Out["contents"] = Each.Replayed;
  addAdvice(Out, Each);
  if (Each.Ran)
    Out["run"] = toJson(*Each.Ran);
  return Out;
}

} // namespace

Json toJson(const SourceRange &Range) {
  return {{"file", Range.File},
          {"line", Range.Line},
          {"column", Range.Column},
          {"end_line", Range.EndLine},
          {"end_column", Range.EndColumn}};
}

Json toJson(const Launch &Run) {
  Json Out = {
      {"global", toJson(Run.Global)}, {"local", toJson(Run.Local)}, {"assumed", Run.assumed()}};
  if (Run.Offset != Index{})
    Out["offset"] = toJson(Extent{Run.Offset, Run.Global.Dimensions});
  return Out;
}

Json toJson(const Timing &Time) {
  return {{"median", Time.Median},
          {"least", Time.Least},
          {"most", Time.Most},
          {"launches", Time.Launches}};
}

Json toJson(const Finding &Each) {
  Json Out = {{"rule", Each.Rule},
              {"severity", toString(Each.Level)},
              {"basis", toString(Each.RestsOn)},
              {"kernel", Each.Kernel.empty() ? Json() : Json(Each.Kernel)},
              {"message", Each.Message},
              {"location", toJson(Each.Range)},
              {"notes", listOf(Each.Notes)},
              {"help", Each.Help},
              {"fixes", fixesOf(Each.Remedy)}};
  if (Each.Share)
    Out["share"] = *Each.Share;
  if (!Each.Target.empty())
    Out["target"] = Each.Target;
  if (Each.Gain)
    Out["gain"] = hundredths(*Each.Gain);
  if (Each.Confirmed)
    Out["confirmation"] = {{"verdict", toString(Each.Confirmed->Is)},
                           {"evidence", Each.Confirmed->Evidence},
                           {"assumed", Each.Confirmed->Assumed}};
  return Out;
}

Json header() {
  return {{"schema_version", SchemaVersion},
          {"tool", {{"name", "kernlint"}, {"version", KERNLINT_VERSION}}}};
}

std::string textOf(const Json &Whole) {
  return inertJson(Whole.dump(2, ' ', false, Json::error_handler_t::replace)) + '\n';
}

} // namespace kernlint::json

namespace kernlint {

std::string printJson(const RunResult &Run, const PrintOptions &Options) {
  using namespace json;
  Json Files = Json::array();
  Json Findings = Json::array();
  Json Kernels = Json::array();
  for (const FileResult &File : Run.Files) {
    Files.push_back({{"path", File.Path}, {"status", toString(File.Status)}});
    if (!File.Reason.empty())
      Files.back()["reason"] = File.Reason;
    if (!File.Guesses.empty())
      Files.back()["guesses"] = listOf(File.Guesses);
    if (!File.CompiledOut.empty())
      Files.back()["compiled_out"] = File.CompiledOut;
    if (!File.Limits.empty())
      Files.back()["limits"] = File.Limits;
    if (!File.Unfinished.empty())
      Files.back()["unfinished"] = File.Unfinished;
    for (const KernelSummary &Each : File.Kernels)
      Kernels.push_back(kernelOf(Each));
  }
  for (const Finding &Each : Run.Findings)
    Findings.push_back(toJson(Each));
  Json Out = header();
  Out["target"] = Run.Targets.front();
  Out["targets"] = Run.Targets;
  Out["files"] = std::move(Files);
  Out["findings"] = std::move(Findings);
  if (!Run.Remarks.empty())
    Out["remarks"] = Run.Remarks;
  if (Run.Accepted)
    Out["in_baseline"] = Run.Accepted;
  if (Options.Estimates || Options.Runs)
    Out["kernels"] = std::move(Kernels);
  return textOf(Out);
}

} // namespace kernlint
