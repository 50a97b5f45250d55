#include "kernlint/Host/Pasting.h"

#include "kernlint/Host/Tokens.h"

#include <algorithm>
#include <map>

namespace kernlint {
namespace {

/// Shorter runs of lines are alike by chance, unless they carry on in the file of the last one.
constexpr size_t TellingBytes = 120;
constexpr size_t NearbyLines = 8;
/// A line as common as "}" says nothing about where a run starts.
constexpr size_t MostPlaces = 256;

} // namespace

void PasteTracer::addLines(std::vector<Line> &To, std::string_view Text, size_t File) {
  Text.remove_prefix(Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0);
  for (size_t Start = 0; (Start = Text.find_first_not_of(Blanks, Start)) != Text.npos;) {
    const std::string_view Whole = Text.substr(Start, Text.find('\n', Start) - Start);
    To.push_back({Whole.substr(0, Whole.find_last_not_of(Blanks) + 1), File});
    Start += Whole.size();
  }
}

PasteTracer::PasteTracer(std::vector<SourceFile> Candidates) : Files(std::move(Candidates)) {
  for (size_t I = 0; I < Files.size(); ++I)
    addLines(Lines, Files[I].Text, I);
  for (size_t I = 0; I < Lines.size(); ++I)
    Places.emplace(Lines[I].Text, I);
}

SourceFile PasteTracer::trace(const std::string &Text, const std::string &Name) const {
  std::vector<Line> Own;
  addLines(Own, Text, 0);
  SourceFile Result{Name, Text, {{}}, {{Name, Text}}};
  std::map<std::string, size_t> OriginNamed;
  const auto Place = [&](std::string_view Pasted, const Line &Found) {
    const SourceFile &File = Files[Found.File];
    const auto [Entry, New] = OriginNamed.try_emplace(File.Path, Result.Origins.size());
    if (New)
      Result.Origins.push_back(File.Stretches.empty() ? File : File.Origins.front());
    const size_t From = Found.Text.data() - File.Text.data();
    for (size_t I = 0; I < (File.Stretches.empty() ? 1 : Pasted.size()); ++I)
      Result.mark({Pasted.data() - Text.data() + I, Entry->second,
                   File.Stretches.empty() ? From : File.originOf(From + I).OriginOffset});
  };

  size_t Expected = Lines.size();
  for (size_t At = 0; At < Own.size();) {
    size_t Best = 0;
    size_t BestLines = 0;
    const auto Try = [&](size_t Start, bool Nearby) {
      size_t Count = 0;
      size_t Bytes = 0;
      const auto InFile = [&](size_t I) {
        return I < Lines.size() && Lines[I].File == Lines[Start].File;
      };
      for (; At + Count < Own.size() && InFile(Start + Count) &&
             Own[At + Count].Text == Lines[Start + Count].Text;
           ++Count)
        Bytes += Own[At + Count].Text.size();
      const bool WholeFile = Count > 0 && !InFile(Start - 1) && !InFile(Start + Count);
      if ((Nearby || WholeFile || Bytes >= TellingBytes) &&
          (Count > BestLines ||
           (Count == BestLines && Start < Best && Best - Expected >= NearbyLines))) {
        Best = Start;
        BestLines = Count;
      }
    };
    for (size_t Start = Expected; Start < std::min(Expected + NearbyLines, Lines.size()); ++Start)
      Try(Start, Lines[Start].File == Lines[Expected - 1].File);
    auto [Same, End] = Places.equal_range(Own[At].Text);
    for (size_t Tried = 0; Same != End && Tried < MostPlaces; ++Same, ++Tried)
      Try(Same->second, false);

    if (BestLines == 0) {
      const size_t Offset = Own[At++].Text.data() - Text.data();
      Result.mark({Offset, 0, Offset});
      continue;
    }
    for (Expected = Best; Expected < Best + BestLines; ++Expected)
      Place(Own[At++].Text, Lines[Expected]);
    Result.Path = Files[Lines[Best].File].Path;
  }
  return Result;
}

} // namespace kernlint
