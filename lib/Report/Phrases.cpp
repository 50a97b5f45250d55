#include "Printers.h"

#include "kernlint/Core/Lists.h"
#include "kernlint/Core/Numbers.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

std::string describeGuesses(const FileResult &File) {
  constexpr size_t Most = 6;
  std::vector<std::string> Guessed;
  std::vector<std::string> Options;
  for (const Guess &Each : std::span(File.Guesses).first(std::min(File.Guesses.size(), Most))) {
    const std::string Option =
        Each.Supply.empty() ? (Each.Is == Guess::Kind::Include ? "-I FOLDER" : "-include FILE")
        : Each.Is <= Guess::Kind::Placeholder ? fmt::format("-D{}=VALUE", Each.Name)
                                              : Each.Supply;
    addOnce(Options, Option);
  }
  std::ranges::transform(File.Guesses, std::back_inserter(Guessed), &Guess::What);
  return fmt::format("guessed that {}; to be exact, pass {}, or see 'kernlint init'",
                     listed(firstOf(Guessed, Most)), fmt::join(Options, " "));
}

} // namespace

std::string placeOf(const SourceRange &Range) {
  // At the start of a line, two colons would be a command to GitHub's runner.
  const size_t First = std::min(Range.File.find_first_not_of(' '), Range.File.size());
  return fmt::format("{}{}:{}:{}", Range.File.substr(First).starts_with("::") ? "./" : "",
                     inert(Range.File), Range.Line, Range.Column);
}

std::string lineOf(const SourceRange &Range, const KernelSummary &Kernel) {
  return Range.File == Kernel.Range.File ? fmt::to_string(Range.Line)
                                         : fmt::format("{}:{}", Range.File, Range.Line);
}

std::string describe(const Note &Remark, const Finding &Of) {
  return !Remark.Range ? Remark.Message
         : Remark.Range->File == Of.Range.File
             ? fmt::format("line {}: {}", Remark.Range->Line, Remark.Message)
             : fmt::format("{}: {}", placeOf(*Remark.Range), Remark.Message);
}

std::string describe(const Fix &Remedy) {
  return Remedy.Caution.empty() ? Remedy.Title
                                : fmt::format("{}; {}", Remedy.Title, Remedy.Caution);
}

std::string inFull(const Finding &Found) {
  std::string Text = inert(Found.Message);
  for (const Note &Each : Found.Notes)
    Text += "\nnote: " + inert(describe(Each, Found));
  return Found.Help.empty() ? Text : Text + "\nhelp: " + inert(Found.Help);
}

std::string offerOf(const Fix &Remedy) {
  return fmt::format("'kernlint fix{}' can {}", Remedy.Safe ? "" : " --unsafe", Remedy.Title);
}

std::string asNotes(const std::vector<std::string> &Remarks, std::string_view Indent) {
  std::string Out;
  for (const std::string &Each : Remarks)
    Out += fmt::format("{}note: {}\n", Indent, inert(Each));
  return Out;
}

std::string estimatedTime(const KernelSummary &Kernel) {
  return (Kernel.LowerBound ? "at least " : "") + duration(Kernel.Seconds);
}

std::string headingOf(const KernelSummary &Kernel) {
  return inert(fmt::format("{}: kernel '{}'{}{}", placeOf(Kernel.Range), Kernel.Name,
                           Kernel.Case.empty() ? "" : ", ", Kernel.Case));
}

std::string launchOf(const KernelSummary &Kernel) {
  const Launch &Run = Kernel.Run;
  const char *Origin = Run.LocalOrigin == LocalSizeOrigin::Driver ? " (driver's choice)"
                       : Run.assumed()                            ? " (assumed)"
                                                                  : "";
  return sizesOf(Run) + Origin;
}

std::string perRequest(const std::optional<Traffic> &Counts) {
  if (!Counts)
    return "?";
  return Counts->Requests <= 0
             ? "never runs"
             : fmt::format("{} ({})", amount(Counts->Transactions / Counts->Requests),
                           amount(Counts->Ideal / Counts->Requests));
}

std::string distanceToRoofline(const KernelSummary &Kernel) {
  if (!Kernel.Roof)
    return "";
  const std::string Least =
      fmt::format("{} that its {}", duration(Kernel.Roof->Seconds),
                  Kernel.Roof->boundByMemory() ? "bytes need" : "arithmetic needs");
  return Kernel.LowerBound
             ? "data decides"
             : fmt::format("{} the {}", times(Kernel.Seconds / Kernel.Roof->Seconds), Least);
}

std::string describe(const NextStep &Step) {
  return Step.Supposing.empty() ? Step.Title : fmt::format("{}, if {}", Step.Title, Step.Supposing);
}

std::string whyNoSteps(const KernelSummary &Kernel) {
  return Kernel.nearRoofline()
             ? fmt::format("it is near its roofline, so only {} would make it much faster",
                           Kernel.Roof->boundByMemory() ? "moving fewer bytes" : "less arithmetic")
             : "no step is known that would gain " + times(WorthAStep);
}

std::vector<std::string> caveatsOf(const FileResult &File) {
  std::vector<std::string> All = File.Limits;
  if (File.Status == FileStatus::Assumed)
    All.insert(All.begin(), describeGuesses(File));
  return All;
}

std::string summaryOf(const RunResult &Run) {
  double Kernels = 0;
  double Guessed = 0;
  double CompiledOut = 0;
  double Unfinished = 0;
  double Failed = 0;
  double Limited = 0;
  for (const FileResult &File : Run.Files) {
    Kernels += static_cast<double>(std::ranges::count_if(File.Declared, &Signature::Analyzed));
    Guessed += static_cast<double>(std::ranges::count_if(File.Declared, &Signature::Guessed));
    CompiledOut += static_cast<double>(File.CompiledOut.size());
    Unfinished += static_cast<double>(File.Unfinished.size());
    Limited += File.Limits.empty() ? 0 : 1;
    Failed += File.Status == FileStatus::Failed ? 1 : 0;
  }
  const auto Count = [&](Severity Level) {
    return static_cast<double>(std::ranges::count(Run.Findings, Level, &Finding::Level));
  };
  std::string Text = fmt::format(
      "{} in {}: {}, {}", Kernels > 0 ? counted(Kernels, "kernel") : "no kernel was analysed",
      counted(static_cast<double>(Run.Files.size()), "file"),
      counted(Count(Severity::Error), "error"), counted(Count(Severity::Warning), "warning"));
  const auto Add = [&](double Number, const char *Noun, const char *What) {
    Text += Number > 0 ? fmt::format("; {} {}", counted(Number, Noun), What) : "";
  };
  Add(static_cast<double>(Run.Accepted), "finding", "in the baseline");
  Add(Guessed, "kernel", "guessed at");
  Add(CompiledOut, "kernel", "compiled out by an #if");
  Add(Unfinished, "kernel", "left unfinished until the host runs (see 'kernlint record')");
  Add(Limited, "file", "analysed only in part");
  Add(Failed, "file", "could not be analysed");
  return Text;
}

} // namespace kernlint
