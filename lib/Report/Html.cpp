// One page that needs no other file, and runs no script.
#include "Picture.h"
#include "Printers.h"

#include "kernlint/Core/Lines.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

constexpr std::string_view Styles =
#include "Page.inc"
    ;

std::string escaped(std::string_view Text) {
  std::string Safe;
  for (const char Byte : inert(Text))
    Safe += std::string_view("<>&\"'").find(Byte) == std::string_view::npos
                ? std::string(1, Byte)
                : fmt::format("&#{};", int{Byte});
  return Safe;
}

class Page {
public:
  Page(const RunResult &Run, const PrintOptions &Options) : Run(Run) {
    for (const auto &Entry : Run.Sources)
      Numbers.emplace(Entry.first, Numbers.size());
    for (const FileResult &File : Run.Files)
      for (const KernelSummary &Each : File.Kernels)
        Kernels.push_back(&Each);
    std::ranges::stable_sort(Kernels, std::greater(), &KernelSummary::Seconds);
    for (const KernelSummary *Kernel : Kernels)
      Homes.emplace(Kernel->Name, Kernel->Range.File);
    for (const KernelSummary *Kernel : Kernels)
      Declared.emplace(std::pair(Kernel->Range.File, Kernel->Range.Line), Kernel);
    for (const KernelSummary *Kernel : Kernels)
      for (const AccessSummary &Each : Kernel->Accesses)
        Accesses.emplace(std::pair(Each.Range.File, Each.Range.Line), std::pair(&Each, Kernel));
    for (const KernelSummary *Kernel : Kernels)
      for (const LineCost &Each : Kernel->Lines)
        if (double &Share = Shares[{Each.Range.File, Each.Range.Line}];
            Each.Seconds > Share * Kernel->Seconds)
          Share = Each.Seconds / Kernel->Seconds;
    for (const Finding &Each : Run.Findings) {
      if (!Options.shows(Each))
        continue;
      Findings.emplace(std::pair(Each.Range.File, Each.Range.Line), &Each);
      OfKernel.emplace(Each.Kernel, &Each);
    }
  }

  std::string render() const {
    std::string Out = fmt::format(R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>kernlint report</title><style>{}</style>
<main><h1>kernlint</h1><p>{}</p>
)",
                                  Styles, escaped(summaryOf(Run)));
    for (const FileResult &File : Run.Files)
      for (const std::string &Caveat :
           File.Status == FileStatus::Failed ? std::vector{File.Reason} : caveatsOf(File))
        Out += fmt::format("<p class=faint>{}: {}</p>\n", escaped(File.Path), escaped(Caveat));
    for (const std::string &Remark : Run.Remarks)
      Out += fmt::format("<p class=faint>{}</p>\n", escaped(Remark));
    Out += ranking();
    for (const auto &[Path, Text] : Run.Sources)
      Out += listing(Path, Text);
    return Out + "</main></html>\n";
  }

private:
  using Place = std::pair<std::string, unsigned>;

  std::string link(const SourceRange &To, const std::string &Text) const {
    const auto File = Numbers.find(To.File);
    return File == Numbers.end()
               ? escaped(Text)
               : fmt::format(R"(<a href="#f{}-{}">{}</a>)", File->second, To.Line, escaped(Text));
  }

  /// For one that names the kernel. Several files may have a kernel of that name.
  bool concerns(const Finding &Found, const KernelSummary &Kernel) const {
    return Found.Target == Kernel.Target && (Found.Range.File == Kernel.Range.File ||
                                             !Homes.contains({Kernel.Name, Found.Range.File}));
  }

  std::string ranking() const {
    if (Kernels.empty())
      return "";
    std::string Out = "<table><thead><tr><th>kernel<th>target<th>launch<th>estimated time<th>bound "
                      "by<th>findings<tbody>\n";
    for (const KernelSummary *Each : Kernels) {
      std::vector<std::string> Links;
      for (auto [Entry, End] = OfKernel.equal_range(Each->Name); Entry != End; ++Entry)
        if (concerns(*Entry->second, *Each))
          Links.push_back(link(Entry->second->Range, Entry->second->Rule));
      Out += fmt::format(
          R"(<tr><td>{} {}<td>{}<td>{}{}<td><meter value="{:.3f}" aria-label="share of the slowest"></meter>{}<td>{}<td>{})"
          "\n",
          link(Each->Range, Each->Name), escaped(Each->Case), escaped(Each->Target),
          toString(Each->Run.Global), Each->Run.assumed() ? " (assumed)" : "",
          Each->Seconds / Kernels.front()->Seconds, estimatedTime(*Each), Each->Bound,
          fmt::join(Links, ", "));
    }
    return Out + "</table>\n";
  }

  std::string card(const Finding &Found) const {
    std::string Out = fmt::format(
        "<article class={0}><p><strong>{0}:</strong> {1} <span class=faint>{2}</span></p>",
        toString(Found.Level), escaped(Found.Message), Found.Rule);
    for (auto [Entry, End] = Accesses.equal_range({Found.Range.File, Found.Range.Line});
         Entry != End; ++Entry) {
      const auto [Access, Kernel] = Entry->second;
      if (Found.Gain && Access->Range == Found.Range && Kernel->Name == Found.Kernel &&
          Kernel->Target == Found.Target) {
        Out += drawRequest(*Access, *Kernel);
        break;
      }
    }
    Out += "<ul>";
    for (const Note &Each : Found.Notes)
      Out +=
          "<li>" + (Each.Range ? link(*Each.Range, describe(Each, Found)) : escaped(Each.Message));
    if (Found.Confirmed)
      Out += fmt::format("<li>{}: {}", toString(Found.Confirmed->Is),
                         escaped(evidenceOf(*Found.Confirmed)));
    return Out + "</ul>" + (Found.Help.empty() ? "" : "<p><b>help:</b> " + escaped(Found.Help)) +
           "</article>\n";
  }

  std::string card(const KernelSummary &Kernel) const {
    std::string Out = fmt::format("<aside><p><b>{}</b> {} on {}: {}</p>{}", escaped(Kernel.Name),
                                  escaped(Kernel.Case), escaped(Kernel.Target),
                                  estimatedTime(Kernel), drawRoofline(Kernel));
    if (!Kernel.Steps || Kernel.Steps->empty())
      return Out + "<p>Next steps: " + whyNoSteps(Kernel) + "</aside>\n";
    Out += "<p>Next steps:<ol>";
    for (const NextStep &Step : *Kernel.Steps) {
      Out += fmt::format("<li><b>{}</b> {}<pre>", times(Step.Gain),
                         link(Step.Places.front(), describe(Step)));
      for (const std::string &Line : Step.Sketch)
        Out += escaped(Line) + '\n';
      Out += "</pre>";
    }
    return Out + "</ol></aside>\n";
  }

  std::string shade(const Place &At) const {
    const auto Share = Shares.find(At);
    return Share == Shares.end() ? "" : fmt::format(R"( style="--share:{:.3f}")", Share->second);
  }

  /// The line's share of its kernel's time, and its most wasteful access.
  std::string margin(const Place &At) const {
    const AccessSummary *Worst = nullptr;
    for (auto [Entry, End] = Accesses.equal_range(At); Entry != End; ++Entry)
      if (const AccessSummary *Each = Entry->second.first;
          Each->Predicted && Each->Predicted->Requests > 0 &&
          (!Worst || Each->Predicted->waste() > Worst->Predicted->waste()))
        Worst = Each;
    std::vector<std::string> Parts;
    if (const auto Share = Shares.find(At); Share != Shares.end() && Share->second >= TellingShare)
      Parts.push_back(percent(Share->second) + " of the time");
    if (Worst)
      Parts.push_back(times(Worst->Predicted->waste()) + " the ideal traffic");
    return Parts.empty() ? "" : fmt::format("<small>{}</small>", fmt::join(Parts, ", "));
  }

  std::string listing(const std::string &Path, std::string_view Text) const {
    std::string Out;
    bool Flagged = false;
    unsigned Number = 0;
    for (const std::string_view Line : linesOf(Text)) {
      const Place At(Path, ++Number);
      auto [Entry, End] = Findings.equal_range(At);
      Flagged |= Entry != End;
      Out += fmt::format(R"(<div class="line{}" id="f{}-{}"{}><b>{}</b><code>{}</code>{}</div>)"
                         "\n",
                         Entry != End ? " flagged" : "", Numbers.at(Path), Number, shade(At),
                         Number, escaped(Line), margin(At));
      for (auto [Kernel, Last] = Declared.equal_range(At); Kernel != Last; ++Kernel) {
        Flagged |= Kernel->second->Steps && !Kernel->second->Steps->empty();
        Out += card(*Kernel->second);
      }
      for (; Entry != End; ++Entry)
        Out += card(*Entry->second);
    }
    return fmt::format("<details{}><summary>{}</summary>\n{}</details>\n", Flagged ? " open" : "",
                       escaped(Path), Out);
  }

  const RunResult &Run;
  std::map<std::string, size_t> Numbers;
  std::vector<const KernelSummary *> Kernels;
  std::multimap<Place, std::pair<const AccessSummary *, const KernelSummary *>> Accesses;
  std::multimap<Place, const KernelSummary *> Declared;
  std::map<Place, double> Shares;
  std::multimap<Place, const Finding *> Findings;
  std::multimap<std::string, const Finding *> OfKernel;
  /// Each kernel's name and file.
  std::set<std::pair<std::string, std::string>> Homes;
};

} // namespace

std::string printHtml(const RunResult &Run, const PrintOptions &Options) {
  return Page(Run, Options).render();
}

} // namespace kernlint
