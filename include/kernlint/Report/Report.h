// One printer for each output format.
#pragma once

#include "kernlint/Core/Contests.h"

#include <span>

namespace kernlint {

struct RuleText {
  std::string Id;
  std::string Group;
  std::string Summary;
  std::string Page;
};

struct PrintOptions {
  bool Colour = false;
  /// Formats for people otherwise only count the notes.
  bool Notes = false;
  /// Each kernel's estimates as well as the findings.
  bool Estimates = false;
  /// How each kernel was run, and what was measured.
  bool Runs = false;
  std::vector<RuleText> Rules;

  bool shows(const Finding &Found) const { return Found.Level != Severity::Note || Notes; }
};

struct Format {
  const char *Name;
  std::string (*Print)(const RunResult &, const PrintOptions &);
  /// What it needs the run to work out.
  bool ShowsFixes = false;
  bool ShowsSources = false;
  /// It has the notes whether or not they were asked for.
  bool ListsNotes = false;
};

/// The default comes first.
std::span<const Format> allFormats();

std::string comparisonAsText(const Comparison &Result);
std::string comparisonAsMarkdown(const Comparison &Result);
std::string comparisonAsJson(const Comparison &Result);

std::string tuningAsText(const Tuning &Result);
std::string tuningAsJson(const Tuning &Result);
/// Kernel Tuner's format for results.
std::string tuningAsT4(const Tuning &Result);

/// A line with this share of its kernel's time is marked with it.
inline constexpr double TellingShare = 0.05;

/// "5.5 us", or "at least 5.5 us" where data decides.
std::string estimatedTime(const KernelSummary &Kernel);
/// Its sizes, and whose choice they are.
std::string launchOf(const KernelSummary &Kernel);
/// "12x the least time of 257 us, which its arithmetic takes"; empty if there is no roofline.
std::string distanceToRoofline(const KernelSummary &Kernel);

/// With its place in front, if it has one.
std::string describe(const Note &Remark, const Finding &Of);
std::string describe(const Fix &Remedy);
/// The message, and then the notes and the help, a line each.
std::string inFull(const Finding &Found);
/// What was guessed, with how to supply it; and what was not analysed.
std::vector<std::string> caveatsOf(const FileResult &File);
/// What was analysed and found, and what was not analysed.
std::string summaryOf(const RunResult &Run);

} // namespace kernlint
