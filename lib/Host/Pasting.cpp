#include "kernlint/Host/Pasting.h"

#include "kernlint/Host/Strings.h"
#include "kernlint/Host/Tokens.h"

#include <algorithm>
#include <map>
#include <optional>

namespace kernlint {
namespace {

using Views = std::vector<std::string_view>;

/// The tokens by which a place is looked up, and by which two texts are seen to be back in step.
constexpr size_t AnchorTokens = 3;
/// The most that either side may have of its own in one place: a value for a blank, or a typedef.
constexpr ptrdiff_t LongestDetour = 8;
/// Two kernels can have a signature and a first line in common by chance, which is less than this.
constexpr int64_t TellingBytes = 100;
/// In the piece that was being followed, about one statement will do.
constexpr int64_t NearbyBytes = 16;
/// A run as common as ") ; }" says nothing about where it is from.
constexpr size_t MostPlaces = 256;

Views tokensOf(std::string_view Text) {
  Views Found;
  for (const HostToken &Each : hostTokens(Text, /*Python=*/false))
    Found.push_back(Each.Text);
  return Found;
}

size_t anchorAt(const Views &Tokens, size_t First) {
  size_t Hash = 0;
  for (size_t I = First; I < First + AnchorTokens; ++I)
    Hash = Hash * 31 + std::hash<std::string_view>()(Tokens[I]);
  return Hash;
}

/// The lines of comments before a token, without the white space around them.
Views commentsBefore(const Views &Tokens, size_t At, size_t First, std::string_view Text) {
  const std::string_view Gap(At == First ? Text.begin() : Tokens[At - 1].end(), Tokens[At].begin());
  Views Lines;
  for (size_t Start = 0; (Start = Gap.find_first_not_of(Blanks, Start)) != Gap.npos;) {
    const std::string_view Whole = Gap.substr(Start, Gap.find('\n', Start) - Start);
    Lines.push_back(Whole.substr(0, Whole.find_last_not_of(Blanks) + 1));
    Start += Whole.size();
  }
  return Lines;
}

} // namespace

PasteTracer::PasteTracer(std::vector<SourceFile> Candidates) : Files(std::move(Candidates)) {
  for (size_t I = 0; I < Files.size(); ++I) {
    for (SourceFile &Code : codeIn(Files[I])) {
      Piece &Added = Pieces.emplace_back(Piece{std::move(Code), I, Tokens.size()});
      std::ranges::copy(tokensOf(Added.Code.Text), std::back_inserter(Tokens));
      Added.End = Tokens.size();
      for (size_t At = Added.First; At + AnchorTokens <= Added.End; ++At)
        if (std::vector<size_t> &Known = Places[anchorAt(Tokens, At)]; Known.size() <= MostPlaces)
          Known.push_back(At);
    }
  }
}

std::string PasteTracer::fileWith(const std::string &Text) const {
  const auto Found = std::ranges::find(Files, Text, &SourceFile::Text);
  return Found == Files.end() ? "" : Found->Path;
}

class PasteTracer::Tracing {
public:
  Tracing(const PasteTracer &From, const std::string &Text)
      : From(From), Text(Text), Own(tokensOf(Text)), Partner(Own.size()) {
    for (size_t At = 0; At + AnchorTokens <= Own.size();) {
      const Match Best = bestAt(At);
      At = Best.Pairs.empty() ? At + 1 : accept(Best);
    }
  }

  SourceFile result(const std::string &Name) const {
    SourceFile Result{Name, Text, {{}}, {{Name, Text}}};
    std::map<size_t, size_t> OriginOfFile;
    for (size_t At = 0; At < Own.size(); ++At) {
      const size_t Offset = Own[At].data() - Text.data();
      if (!Partner[At]) {
        Result.mark({Offset, 0, Offset});
        continue;
      }
      const Piece &In = pieceOf(*Partner[At]);
      const auto [Entry, New] = OriginOfFile.try_emplace(In.File, Result.Origins.size());
      if (New)
        Result.Origins.push_back(From.Files[In.File]);
      const auto Place = [&, Origin = Entry->second](std::string_view Pasted,
                                                     std::string_view Found) {
        Result.mark(
            {static_cast<size_t>(Pasted.data() - Text.data()), Origin, offsetInFile(In, Found)});
      };
      // Comments hold directives, which go by their lines.
      const Views Written = commentsBefore(From.Tokens, *Partner[At], In.First, In.Code.Text);
      auto Next = Written.begin();
      for (const std::string_view Line : commentsBefore(Own, At, 0, Text))
        if (const auto Same = std::find(Next, Written.end(), Line); Same != Written.end()) {
          Place(Line, *Same);
          Next = Same + 1;
        }
      Place(Own[At], From.Tokens[*Partner[At]]);
      Result.Path = From.Files[In.File].Path;
    }
    return Result;
  }

private:
  struct Match {
    /// Each token of the text, and the one that it came from or stands in for.
    std::vector<std::pair<size_t, size_t>> Pairs;
    /// The bytes that agree, less a byte for each token that does not.
    int64_t Score = 0;
    size_t Agreed = 0;
  };

  const Piece &pieceOf(size_t Token) const {
    return *std::ranges::upper_bound(From.Pieces, Token, {}, &Piece::End);
  }

  static size_t offsetInFile(const Piece &In, std::string_view Part) {
    return In.Code.stretchAt(Part.data() - In.Code.Text.data()).OriginOffset;
  }

  /// Follows both texts, forwards or back, for as long as they keep coming back in step. An index
  /// that has run past the start is a very large one.
  void follow(Match &Found, size_t Mine, size_t Theirs, ptrdiff_t Step, const Piece &In) const {
    const auto IsOpen = [&](size_t At) { return At < Own.size() && !Partner[At]; };
    const auto IsInside = [&](size_t At) { return At >= In.First && At < In.End; };
    const auto Agree = [&](size_t A, size_t B) {
      return IsOpen(A) && IsInside(B) && Own[A] == From.Tokens[B];
    };
    const auto InStep = [&](size_t A, size_t B) {
      for (size_t Count = 0; Count < AnchorTokens; ++Count, A += Step, B += Step)
        if (!Agree(A, B))
          return Count > 0 && !IsInside(B);
      return true;
    };
    const auto Rejoin = [&] {
      for (ptrdiff_t Sum = 1; Sum <= 2 * LongestDetour; ++Sum) {
        for (ptrdiff_t Skip = std::max<ptrdiff_t>(0, Sum - LongestDetour);
             Skip <= std::min(Sum, LongestDetour); ++Skip) {
          if (!InStep(Mine + Step * Skip, Theirs + Step * (Sum - Skip)))
            continue;
          for (ptrdiff_t I = 0; I < Skip; ++I, Mine += Step)
            Found.Pairs.emplace_back(Mine, Theirs);
          Theirs += Step * (Sum - Skip);
          Found.Score -= Sum;
          return true;
        }
      }
      return false;
    };
    for (; IsOpen(Mine) && IsInside(Theirs) && (Agree(Mine, Theirs) || Rejoin());
         Mine += Step, Theirs += Step) {
      Found.Pairs.emplace_back(Mine, Theirs);
      Found.Score += std::ssize(Own[Mine]);
      ++Found.Agreed;
    }
  }

  Match bestAt(size_t At) const {
    Match Best;
    const auto Known = From.Places.find(anchorAt(Own, At));
    if (Known == From.Places.end() || Known->second.size() > MostPlaces)
      return Best;
    for (const size_t Start : Known->second) {
      const Piece &In = pieceOf(Start);
      Match Found;
      follow(Found, At - 1, Start - 1, -1, In);
      std::ranges::reverse(Found.Pairs);
      follow(Found, At, Start, 1, In);
      const bool Nearby = Last && &pieceOf(Last->second) == &In;
      const bool NearlyWhole = 4 * Found.Agreed >= 3 * (In.End - In.First);
      if (Found.Score >= (Nearby || NearlyWhole ? NearbyBytes : TellingBytes) &&
          (Found.Score > Best.Score ||
           (Found.Score == Best.Score && Nearby && Best.Pairs.front().second < Last->second)))
        Best = std::move(Found);
    }
    return Best;
  }

  /// Returns the token after it.
  size_t accept(const Match &Found) {
    // Whatever the host spliced in between two neighbouring parts of a piece is placed there.
    if (const auto [Mine, Theirs] = Found.Pairs.front();
        Last && &pieceOf(Last->second) == &pieceOf(Theirs) &&
        Theirs - Last->second <= LongestDetour)
      for (size_t Between = Last->first + 1; Between < Mine; ++Between)
        Partner[Between] = std::min(Last->second + 1, Theirs);
    for (const auto &[Mine, Theirs] : Found.Pairs)
      Partner[Mine] = Theirs;
    Last = Found.Pairs.back();
    return Last->first + 1;
  }

  const PasteTracer &From;
  const std::string &Text;
  const Views Own;
  std::vector<std::optional<size_t>> Partner;
  std::optional<std::pair<size_t, size_t>> Last;
};

SourceFile PasteTracer::trace(const std::string &Text, const std::string &Name) const {
  return Tracing(*this, Text).result(Name);
}

} // namespace kernlint
