#pragma once

#include "kernlint/Core/Claim.h"
#include "kernlint/Core/Facts.h"
#include "kernlint/Core/Fix.h"

namespace kernlint {

enum class Severity : uint8_t { Note, Warning, Error };

const char *toString(Severity Level);

struct Note {
  std::string Message;
  std::optional<SourceRange> Range;
};

/// Something that a file needs and does not define.
struct Guess {
  enum class Kind : uint8_t {
    Macro,       ///< A value for -D.
    Placeholder, ///< A blank that the host fills in, which no option names.
    Include,     ///< An include that was not found.
    Other,
  };
  Kind Is = Kind::Other;
  /// Of a macro or a placeholder.
  std::string Name;
  /// "'TILE' is 16"
  std::string What;
  /// The option that says the same, if one can: "-DTILE=16".
  std::string Supply;
  /// The project's own code says so.
  bool FromHost = false;

  bool operator==(const Guess &) const = default;
};

/// Messages start in lower case and have no full stop.
struct Finding {
  std::string Rule;
  Severity Level = Severity::Note;
  Basis RestsOn = Basis::Exact;
  std::string Kernel;
  std::string Target;
  /// It would not hold on every target, so each gets its own.
  bool AboutTarget = false;
  std::string Message;
  SourceRange Range;
  /// The line on which `Range` starts.
  std::string SourceLine;
  /// The code that it is about.
  std::string Text;
  std::vector<Note> Notes;
  std::string Help;
  /// The kernel's estimated time over its time once cured.
  std::optional<double> Gain;
  /// The kernel's share of a recorded program's estimated time on the device.
  std::optional<double> Share;
  Claim Claimed;
  std::optional<Confirmation> Confirmed;
  /// The guesses that its witness, or its price, rests on.
  Assumptions Assumed;
  /// The guessed macro with another value of which it would come out otherwise.
  std::string TurnsOn;
  FixPlan Plan;
  std::optional<Fix> Remedy;

  /// With its rule, file and kernel, this names the finding however its code is moved or laid out.
  std::string anchor() const;

  /// The plan is about the finding's own place, unless `At` names another.
  Finding &plans(FixPlan::Kind Is, int64_t Amount = 0, const std::optional<SourceRange> &At = {}) {
    Plan = {Is, At.value_or(Range), {}, Amount};
    return *this;
  }
  /// The claim is about the finding's own place, unless `At` names another.
  Finding &claims(Claim::Kind Is, double Predicted = 0, const std::optional<SourceRange> &At = {}) {
    Claimed.Is = Is;
    Claimed.Predicted = Predicted;
    Claimed.At = At.value_or(Range);
    return *this;
  }
  Finding &aboutTarget() {
    AboutTarget = true;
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
