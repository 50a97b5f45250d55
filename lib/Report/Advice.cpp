#include "Printers.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

/// A line below this share of the time is left out.
constexpr double ShownShare = 0.01;

std::string shares(std::span<const KernelSummary> Kernels) {
  std::map<std::pair<std::string, unsigned>, std::pair<const LineCost *, std::vector<double>>>
      Lines;
  std::vector<std::string> Headings = {"line"};
  for (size_t I = 0; I < Kernels.size(); ++I) {
    Headings.push_back(Kernels.size() > 1 ? "time on " + Kernels[I].Target : "time");
    for (const LineCost &Each : Kernels[I].Lines) {
      auto &[Line, Shares] = Lines[{Each.Range.File, Each.Range.Line}];
      Line = &Each;
      Shares.resize(Kernels.size());
      Shares[I] = Each.Seconds / Kernels[I].Seconds;
    }
  }
  Table Rows(std::string(Headings.size(), 'r'));
  Headings.emplace_back("code");
  Rows.add(Headings);
  const auto Add = [&](std::string Label, const std::vector<double> &Shares, std::string Code) {
    std::vector<std::string> Cells = {std::move(Label)};
    std::ranges::transform(Shares, std::back_inserter(Cells), percent);
    Cells.push_back(std::move(Code));
    if (std::ranges::max(Shares) >= ShownShare)
      Rows.add(std::move(Cells));
  };
  std::vector<double> Rest(Kernels.size(), 1);
  for (const auto &Entry : Lines) {
    const auto &[Line, Shares] = Entry.second;
    Add(lineOf(Line->Range, Kernels.front()), Shares, excerptOf(Line->Text));
    for (size_t I = 0; I < Rest.size(); ++I)
      Rest[I] = std::max(0.0, Rest[I] - Shares[I]);
  }
  Add("", Rest, "(starting the launch and its groups)");
  return Lines.empty() ? "" : '\n' + Rows.render("  ");
}

std::string linesOf(const NextStep &Step, const KernelSummary &Kernel) {
  std::vector<SourceRange> Places = Step.Places;
  std::ranges::sort(Places);
  std::vector<std::string> Lines;
  for (const SourceRange &Each : Places)
    if (std::string Line = lineOf(Each, Kernel); Lines.empty() || Lines.back() != Line)
      Lines.push_back(std::move(Line));
  return shortened(fmt::format("line{} {}", Lines.size() > 1 ? "s" : "", fmt::join(Lines, ", ")),
                   40);
}

std::string steps(const KernelSummary &Kernel, bool NameTarget) {
  if (!Kernel.Steps)
    return "";
  const std::string Heading = inert("next steps" + (NameTarget ? " on " + Kernel.Target : ""));
  if (Kernel.Steps->empty())
    return fmt::format("\n  {}: {}\n", Heading, whyNoSteps(Kernel));
  std::string Out = fmt::format(
      "\n  {}{}:\n", Heading, Kernel.Steps->size() > 1 ? ", each priced as if it came first" : "");
  for (const NextStep &Step : *Kernel.Steps) {
    Out += inert(fmt::format("  {:>5}  {} ({})", times(Step.Gain), describe(Step),
                             linesOf(Step, Kernel))) +
           '\n';
    for (const std::string &Line : Step.Sketch)
      Out += fmt::format("           {}\n", inert(Line));
    if (Step.Remedy)
      Out += fmt::format("         {}\n", inert(offerOf(*Step.Remedy)));
  }
  return Out;
}

} // namespace

std::string printAdvice(std::span<const KernelSummary> Kernels) {
  std::string Out = shares(Kernels);
  for (const KernelSummary &Each : Kernels)
    Out += steps(Each, Kernels.size() > 1);
  return Out;
}

} // namespace kernlint
