// SARIF 2.1.0, with what GitHub's code scanning demands beyond the schema.
#include "Printers.h"
#include "Services.h"

#include "Json.h"
#include "kernlint/Core/Escapes.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

using json::Json;

constexpr size_t MostResults = 25'000;

/// Braces would be taken for placeholders, and "[a](b)" for a link.
std::string plain(const std::string &Text, bool InLink = false) {
  std::string Safe;
  const bool MayLink = InLink || Text.find("](") != std::string::npos;
  for (const char Byte : inert(Text)) {
    if (Byte == '{' || Byte == '}')
      Safe += Byte;
    else if (MayLink && (Byte == '[' || Byte == ']' || Byte == '\\'))
      Safe += '\\';
    Safe += Byte;
  }
  return Safe;
}

Json artifactOf(const std::string &File) {
  const std::string Path = inRepository(File);
  if (Path.starts_with('/'))
    return {{"uri", fileUri(Path)}};
  return {{"uri", percentEncoded(Path)}, {"uriBaseId", "%SRCROOT%"}};
}

Json regionOf(const SourceRange &At) {
  return {{"startLine", At.Line},
          {"startColumn", At.Column},
          {"endLine", At.EndLine},
          {"endColumn", At.EndColumn}};
}

Json locationOf(const SourceRange &At) {
  return {
      {"physicalLocation", {{"artifactLocation", artifactOf(At.File)}, {"region", regionOf(At)}}}};
}

Json ruleOf(const RuleText &Rule) {
  return {{"id", Rule.Id},
          {"shortDescription", {{"text", Rule.Summary}}},
          {"fullDescription", {{"text", Rule.Summary}}},
          {"help",
           {{"text", plain(Rule.Summary + " 'kernlint explain " + Rule.Id + "' says more.")},
            {"markdown", Rule.Page}}},
          {"properties", {{"tags", {Rule.Group}}, {"precision", "high"}}}};
}

Json fixOf(const Fix &Remedy) {
  Json Replacements = Json::array();
  for (const Edit &Each : Remedy.Edits)
    Replacements.push_back(
        {{"deletedRegion", regionOf(Each.Range)}, {"insertedContent", {{"text", Each.Text}}}});
  const Json Change = {{"artifactLocation", artifactOf(Remedy.Edits.front().Range.File)},
                       {"replacements", Replacements}};
  return {{"description", {{"text", plain(describe(Remedy))}}},
          {"artifactChanges", Json::array({Change})}};
}

Json resultOf(const Listed &Each) {
  const Finding &Found = Each.Found;
  std::string Text = plain(Found.Message);
  Json Related = Json::array();
  for (const Note &Remark : Found.Notes) {
    if (Remark.Range) {
      Related.push_back(locationOf(*Remark.Range));
      Related.back()["id"] = Related.size();
      Related.back()["message"] = {{"text", plain(Remark.Message)}};
    }
    Text += Remark.Range
                ? fmt::format("\nnote: [{}]({})", plain(Remark.Message, true), Related.size())
                : "\nnote: " + plain(Remark.Message);
  }
  Json Out = {
      {"ruleId", Found.Rule},
      {"level", toString(Found.Level)},
      {"message", {{"text", Found.Help.empty() ? Text : Text + "\nhelp: " + plain(Found.Help)}}},
      {"locations", Json::array({locationOf(Found.Range)})},
      {"partialFingerprints", {{"kernlint/v1", Each.Fingerprint}}}};
  if (!Related.empty())
    Out["relatedLocations"] = std::move(Related);
  if (Found.Remedy)
    Out["fixes"] = Json::array({fixOf(*Found.Remedy)});
  return Out;
}

Json invocationOf(const RunResult &Run, size_t Results) {
  Json Notifications = Json::array();
  const auto Notify = [&](const char *Level, const std::string &Text) {
    Notifications.push_back({{"level", Level}, {"message", {{"text", plain(Text)}}}});
  };
  for (const FileResult *File : silentFailures(Run))
    Notify("error", File->Path + ": " + File->Reason);
  const bool Successful = Notifications.empty();
  for (const FileResult &File : Run.Files)
    for (const std::string &Caveat : caveatsOf(File))
      Notify("note", File.Path + ": " + Caveat);
  for (const std::string &Remark : Run.Remarks)
    Notify("note", Remark);
  if (Results > MostResults)
    Notify("warning",
           fmt::format("only the first {} of {} results are listed", MostResults, Results));
  return {{"executionSuccessful", Successful}, {"toolExecutionNotifications", Notifications}};
}

} // namespace

std::string printSarif(const RunResult &Run, const PrintOptions &Options) {
  Json Rules = Json::array();
  for (const RuleText &Each : Options.Rules)
    Rules.push_back(ruleOf(Each));
  Json Results = Json::array();
  const std::vector<Listed> All = listFindings(Run, Options);
  for (const Listed &Each : std::span(All).first(std::min(All.size(), MostResults)))
    Results.push_back(resultOf(Each));
  const std::string Root = repositoryRoot();
  const Json Single = {
      {"tool",
       {{"driver", {{"name", "kernlint"}, {"version", KERNLINT_VERSION}, {"rules", Rules}}}}},
      {"originalUriBaseIds", {{"%SRCROOT%", {{"uri", fileUri(Root == "/" ? "" : Root) + "/"}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"invocations", Json::array({invocationOf(Run, All.size())})},
      {"results", std::move(Results)}};
  const Json Out = {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Json::array({Single})}};
  return json::textOf(Out);
}

} // namespace kernlint
