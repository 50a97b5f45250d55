#include "Doubts.h"

#include "Scenarios.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Frontend/Reliance.h"
#include "kernlint/Review/Collect.h"

#include <algorithm>

namespace kernlint {
namespace {

/// With more than this, every defect is taken to rest on a guess.
constexpr size_t MostAlternatives = 40;
/// A warning that more of the other values than this do away with needs a lucky one.
constexpr size_t OftenMissing = 2;

bool saysTheSame(const Finding &A, const Finding &B) {
  return A.Level == B.Level && A.Message == B.Message &&
         std::ranges::equal(A.Notes, B.Notes, {}, &Note::Message, &Note::Message);
}

/// A value with which one side of a race never runs says nothing about the race.
bool reaches(const KernelFacts &Facts, const Claim &Said) {
  const auto Runs = [&](const SourceRange &Range) {
    for (size_t I = 0; I < Facts.Accesses.size(); ++I)
      if (Facts.Accesses[I].Where.Range == Range && Facts.Work.Accesses[I].Issued.Requests > 0)
        return true;
    return false;
  };
  return Said.Other.File.empty() || (Runs(Said.At) && Runs(Said.Other));
}

} // namespace

void weighDoubts(std::vector<Finding> &Findings, const Request &Asked, const Program &Guessed,
                 const Selection &Rules) {
  const std::vector<Alternative> All = alternativesFor(Guessed, Asked.Kernel);
  struct Suspect {
    Finding *Found;
    std::optional<size_t> TurnsOn;
    size_t Missing = 0;
  };
  std::vector<Suspect> Defects;
  for (Finding &Each : Findings) {
    if (Each.Gain && !All.empty())
      Each.RestsOn = std::max(Each.RestsOn, Basis::Assumed);
    else if (Each.Level != Severity::Note)
      Defects.push_back({&Each});
  }
  for (size_t I = 0; I < All.size() && All.size() <= MostAlternatives && !Defects.empty(); ++I) {
    std::vector<Finding> Then;
    KernelFacts Facts;
    try {
      const Build Other({Asked.Of->File, All[I].Options, Asked.Of->Target});
      AnalysedKernel Subject = Engine().analyse({Other, Asked.Kernel, Asked.Launch});
      Then = judge(Subject, Rules);
      Facts = std::move(Subject.Facts);
    } catch (const Error &) {
      continue; // A value with which the file cannot be built or launched is not the real one.
    }
    for (Suspect &Each : Defects) {
      const auto Twin = std::ranges::find_if(
          Then, [&](const Finding &Found) { return areTwins(Found, *Each.Found); });
      Each.Missing += Twin == Then.end() && reaches(Facts, Each.Found->Claimed) ? 1 : 0;
      if (!Each.TurnsOn && (Twin == Then.end() || !saysTheSame(*Twin, *Each.Found)))
        Each.TurnsOn = All[I].Guess;
    }
    // No further value could change what becomes of them.
    if (std::ranges::all_of(Defects,
                            [](const Suspect &Each) { return Each.Missing > OftenMissing; }))
      break;
  }
  for (const auto &[Found, TurnsOn, Missing] : Defects) {
    if (!TurnsOn && All.size() <= MostAlternatives)
      continue;
    // What assumed a launch, and needs a lucky or untried value too, is too thin for a warning.
    // So is an array that does not fit, when another guess at its size would.
    using enum Claim::Kind;
    const bool Thin = (Found->Level == Severity::Warning && (Missing > OftenMissing || !TurnsOn)) ||
                      ((Missing > 0 || !TurnsOn) &&
                       std::ranges::count(std::array{Overrun, PrivateOverrun, Unset, Unread, None},
                                          Found->Claimed.Is));
    Found->Level = Thin ? Severity::Note : Severity::Warning;
    Found->RestsOn = std::max(Found->RestsOn, Basis::Assumed);
    Found->TurnsOn = TurnsOn ? Guessed.guesses()[*TurnsOn].Name : "";
    Found->note(TurnsOn ? "this rests on the guess that " + Guessed.guesses()[*TurnsOn].What
                        : "this may rest on a guess");
  }
}

} // namespace kernlint
