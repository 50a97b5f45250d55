// Findings, and what can be done about them.
#include "Document.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Host/Strings.h"
#include "kernlint/Report/Report.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

enum Level : uint8_t { ErrorLevel = 1, WarningLevel, InformationLevel, HintLevel };

/// A finding in a header is shown at the call, or the kernel, that leads there.
SourceRange placeIn(const Document &Open, const Finding &Found) {
  if (Found.Range.File == Open.Path)
    return Found.Range;
  for (const Note &Each : Found.Notes)
    if (Each.Range && Each.Range->File == Open.Path)
      return *Each.Range;
  for (const Signature &Each : Open.Result.Files.front().Declared)
    if (Each.Name == Found.Kernel && Each.Range.File == Open.Path)
      return Each.Range;
  return {Open.Path, 1, 1, 1, 1};
}

Json diagnosticOf(const Finding &Found, const Document &Open, const Client &Editor,
                  Positions &Places) {
  const SourceRange Shown = placeIn(Open, Found);
  std::vector<Note> Notes = Found.Notes;
  if (Shown != Found.Range)
    Notes.insert(Notes.begin(), {"it is here", Found.Range});
  Finding Told{.Message = Found.Message, .Range = Shown, .Help = Found.Help};
  Json Related = Json::array();
  for (const Note &Each : Notes) {
    if (Each.Range && Editor.RelatedInformation)
      Related.push_back(
          {{"location", Places.location(*Each.Range)}, {"message", inert(Each.Message)}});
    else
      Told.Notes.push_back(Each);
  }
  Json Out = {{"range", Places.range(Shown)},
              {"severity",
               std::array{HintLevel, WarningLevel, ErrorLevel}[static_cast<size_t>(Found.Level)]},
              {"code", Found.Rule},
              {"source", "kernlint"},
              {"message", inFull(Told)}};
  if (!Related.empty())
    Out["relatedInformation"] = std::move(Related);
  return Out;
}

/// At the end of the line if that is safe, which in a macro or a host's string it is not.
Edit suppression(const Finding &Found, std::string_view Line) {
  const bool AtEnd = kindOfFile(Found.Range.File) == FileKind::OpenCl && !Line.ends_with('\\') &&
                     Line.find("/*") == Line.npos && Line.find('"') == Line.npos;
  const auto Column = static_cast<unsigned>(AtEnd ? widthOf(Line) + 1 : Found.Range.Column);
  return {{Found.Range.File, Found.Range.Line, Column, Found.Range.Line, Column},
          AtEnd ? fmt::format(" // NOLINT({})", Found.Rule)
                : fmt::format("/* NOLINT({}) */ ", Found.Rule)};
}

} // namespace

Json diagnostics(const Document &Open, const Client &Editor) {
  Positions Places(Open);
  Json All = Json::array();
  for (const Finding &Each : Open.Result.Findings)
    All.push_back(diagnosticOf(Each, Open, Editor, Places));
  const FileResult &File = Open.Result.Files.front();
  const auto AtTop = [&](Level Is, const std::string &Text) {
    All.push_back({{"range", Places.range({Open.Path, 1, 1, 1, 1})},
                   {"severity", Is},
                   {"source", "kernlint"},
                   {"message", inert(Text)}});
  };
  for (const std::string &Caveat : caveatsOf(File))
    AtTop(InformationLevel, Caveat);
  if (File.wasGivenUp())
    AtTop(ErrorLevel, "the file could not be analysed: " + File.Reason);
  return All;
}

Json codeActions(const Document &Open, const Client &Editor, const Json &Asked) {
  Positions Places(Open);
  Json All = Json::array();
  for (const Finding &Found : Open.Result.Findings) {
    if (!Editor.ActionLiterals || Found.Kernel.empty() ||
        !Places.meets(Found.Range, Asked.at("range")))
      continue;
    const auto Offer = [&](const std::string &Title, const std::vector<Edit> &Edits,
                           bool Preferred) {
      Json Changes;
      for (const Edit &Each : Edits) {
        const Json Place = Places.location(Each.Range);
        Changes[Place["uri"].get<std::string>()].push_back(
            {{"range", Place["range"]}, {"newText", Each.Text}});
      }
      All.push_back({{"title", inert(Title)},
                     {"kind", "quickfix"},
                     {"isPreferred", Preferred},
                     {"diagnostics", Json::array({diagnosticOf(Found, Open, Editor, Places)})},
                     {"edit", {{"changes", Changes}}}});
    };
    if (Found.Remedy)
      Offer((Found.Remedy->Safe ? "Fix: " : "Unsafe fix: ") + describe(*Found.Remedy),
            Found.Remedy->Edits, Found.Remedy->Safe);
    Offer(fmt::format("Suppress {} on this line", Found.Rule),
          {suppression(Found, Places.line(Open.Path, Found.Range.Line))}, false);
  }
  return All;
}

} // namespace kernlint
