#pragma once

#include "kernlint/Core/Claim.h"
#include "kernlint/Core/Facts.h"

namespace kernlint {

enum class Severity : uint8_t { Note, Warning, Error };

const char *toString(Severity Level);

struct Note {
  std::string Message;
  std::optional<SourceRange> Range;
};

/// Messages start in lower case and have no full stop.
struct Finding {
  std::string Rule;
  Severity Level = Severity::Note;
  Basis RestsOn = Basis::Exact;
  std::string Kernel;
  std::string Target;
  std::string Message;
  SourceRange Range;
  /// The line on which `Range` starts.
  std::string SourceLine;
  std::vector<Note> Notes;
  std::string Help;
  /// The kernel's estimated time over its time once cured.
  std::optional<double> Gain;
  Claim Claimed;
  std::optional<Confirmation> Confirmed;

  /// The claim is about the finding's own place, unless `At` names another.
  Finding &claims(Claim::Kind Is, double Predicted = 0, const std::optional<SourceRange> &At = {}) {
    Claimed.Is = Is;
    Claimed.Predicted = Predicted;
    Claimed.At = At.value_or(Range);
    return *this;
  }
  Finding &witnessedBy(const Witness &Proof) {
    Claimed.Groups = {Proof.Group, Proof.OtherGroup.value_or(Proof.Group)};
    return *this;
  }
  Finding &note(std::string Text, std::optional<SourceRange> At = std::nullopt) {
    Notes.push_back({std::move(Text), std::move(At)});
    return *this;
  }
  Finding &help(std::string Text) {
    Help = std::move(Text);
    return *this;
  }
};

} // namespace kernlint
