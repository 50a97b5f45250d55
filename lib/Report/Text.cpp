#include "Printers.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/color.h>

#include <algorithm>

namespace kernlint {
namespace {

using Colour = fmt::terminal_color;

/// Of a generated file's endless line, only this much is shown on each side of the finding.
constexpr size_t ExcerptReach = 120;

class TextPrinter {
public:
  explicit TextPrinter(const PrintOptions &Options) : Options(Options) {}

  void finding(const Finding &Found) {
    const Colour Level = Found.Level == Severity::Error     ? Colour::red
                         : Found.Level == Severity::Warning ? Colour::magenta
                                                            : Colour::cyan;
    Out += fmt::format("{} {} {} [{}]\n", paint(placeOf(Found.Range) + ":"),
                       paint(fmt::format("{}:", toString(Found.Level)), fg(Level)),
                       paint(inert(Found.Message)), Found.Rule);
    excerpt(Found);
    for (const Note &Each : Found.Notes)
      labelled("note:", Colour::cyan, describe(Each, Found));
    if (Found.Confirmed)
      labelled(fmt::format("{}:", toString(Found.Confirmed->Is)), Colour::yellow,
               evidenceOf(*Found.Confirmed));
    if (!Found.Help.empty())
      labelled("help:", Colour::green, Found.Help);
    if (Found.Remedy)
      labelled("fix:", Colour::green, offerOf(*Found.Remedy));
    Out += '\n';
  }

  void summary(const RunResult &Run) {
    for (const FileResult &File : Run.Files)
      for (const std::string &Caveat : caveatsOf(File))
        Out += fmt::format("{} {}\n", paint(placeOf({File.Path, 1, 1}) + ": note:"), inert(Caveat));
    for (const std::string &Remark : Run.Remarks)
      Out += inert(Remark) + '\n';
    double Notes = 0;
    std::map<std::string, int> NotesByRule;
    for (const Finding &Each : Run.Findings) {
      if (Each.Level == Severity::Note) {
        ++Notes;
        ++NotesByRule[Each.Rule];
      }
    }
    if (Notes > 0 && !Options.Notes) {
      std::vector<std::string> Parts;
      Parts.reserve(NotesByRule.size());
      for (const auto &[Rule, Count] : NotesByRule)
        Parts.push_back(fmt::format("{} {}", Count, Rule));
      Out += fmt::format("{} ({}); --notes shows {}\n", counted(Notes, "note"),
                         fmt::join(Parts, ", "), Notes > 1 ? "them" : "it");
    }
    std::array<int, 3> Verdicts = {};
    int Assumed = 0;
    for (const Finding &Each : Run.Findings) {
      if (Each.Confirmed && Options.shows(Each)) {
        ++Verdicts[static_cast<size_t>(Each.Confirmed->Is)];
        Assumed += Each.Confirmed->Assumed ? 1 : 0;
      }
    }
    if (Verdicts != std::array<int, 3>{})
      Out += fmt::format(
          "{} confirmed, {} refuted, {} inconclusive{}\n", Verdicts[0], Verdicts[1], Verdicts[2],
          Assumed ? fmt::format("; {} judged under guesses that no run can check", Assumed) : "");
    Out += summaryOf(Run) + '\n';
  }

  std::string Out;

private:
  std::string paint(const std::string &Text, fmt::text_style Style = {}) const {
    return Options.Colour ? fmt::format(Style | fmt::emphasis::bold, "{}", Text) : Text;
  }

  void labelled(const std::string &Label, Colour Tint, const std::string &Text) {
    Out += fmt::format("  {} {}\n", paint(Label, fg(Tint)), inert(Text));
  }

  void excerpt(const Finding &Found) {
    const std::string &Line = Found.SourceLine;
    std::vector<size_t> Starts;
    for (size_t I = 0; I <= Line.size(); ++I)
      if (I == Line.size() || (Line[I] & 0xC0) != 0x80)
        Starts.push_back(I);
    const size_t Length = Starts.size() - 1;
    const size_t First = Found.Range.Column - 1;
    if (Line.empty() || First > Length)
      return;
    const size_t From = First - std::min(First, ExcerptReach);
    const size_t To = std::min(Length, First + ExcerptReach);
    const size_t End = std::min<size_t>(
        To, Found.Range.EndLine == Found.Range.Line ? Found.Range.EndColumn - 1 : To);
    const auto Shown = [&](size_t Begin, size_t Stop) {
      return inert(Line.substr(Starts[Begin], Starts[Stop] - Starts[Begin]));
    };
    const size_t Marked = std::max<size_t>(widthOf(Shown(First, std::max(End, First))), 1);
    Out += fmt::format("{:>5} | {}\n{:>5} | {}{}\n", Found.Range.Line, Shown(From, To), "",
                       std::string(widthOf(Shown(From, First)), ' '),
                       paint("^" + std::string(Marked - 1, '~'), fg(Colour::green)));
  }

  const PrintOptions &Options;
};

} // namespace

std::string printText(const RunResult &Run, const PrintOptions &Options) {
  TextPrinter Printer(Options);
  if (Options.Estimates)
    Printer.Out = printEstimates(Run);
  if (Options.Runs)
    Printer.Out = printRuns(Run);
  for (const Finding &Each : Run.Findings)
    if (Options.shows(Each))
      Printer.finding(Each);
  Printer.summary(Run);
  return std::move(Printer.Out);
}

} // namespace kernlint
