#include "kernlint/Model/Patterns.h"
#include "kernlint/Rules/Check.h"

#include <algorithm>
#include <bit>

namespace kernlint {
namespace {

/// Waste that is named even where it costs nothing.
constexpr double NamedWaste = 3;
constexpr double LeastWaste = 1.75;

enum class Cause : uint8_t { NarrowGroup, Swapped, Transposed, Field, Chunk, Stride, Data };

std::optional<int64_t> distance(const std::optional<Stride> &Step) {
  return Step && Step->Bytes ? std::optional(std::abs(*Step->Bytes)) : std::nullopt;
}

bool inBuffer(const AccessWork &Work) {
  return Work.Memory == Space::Global || Work.Memory == Space::Constant;
}

/// Whether the kernel as a whole would move less with dimensions 0 and 1 exchanged.
bool swappingHelps(const Check &C) {
  std::array<double, 2> Moved = {};
  for (size_t I = 0; I < C.Kernel.Accesses.size(); ++I)
    if (const Access &Each = C.Kernel.Accesses[I]; inBuffer(C.Kernel.Work.Accesses[I]))
      for (const unsigned D : {0, 1})
        Moved[D] += Each.Whole.Requests *
                    static_cast<double>(std::min<int64_t>(
                        distance(Each.Strides[D]).value_or(INT64_MAX), C.Target.GranuleBytes));
  return Moved[1] < Moved[0] / 2;
}

/// Compilers fetch `v[i].x`, `v[i].y` and `v[i].z` together.
bool partOfWholeVector(const KernelFacts &Kernel, unsigned Number) {
  const Access &Subject = Kernel.Accesses[Number];
  const AccessWork &Work = Kernel.Work.Accesses[Number];
  const int64_t Element = Kernel.bufferOf(Number).ElementBytes;
  if (Subject.Field.empty() || Element > 16 || std::abs(Subject.Worst.usualStep()) != Element)
    return false;
  std::map<std::string, int64_t> Fields;
  for (size_t I = 0; I < Kernel.Accesses.size(); ++I)
    if (Kernel.Work.Accesses[I].Buffer == Work.Buffer && Kernel.Work.Accesses[I].Kind == Work.Kind)
      Fields[Kernel.Accesses[I].Field] = Kernel.Accesses[I].Shape.bytes();
  int64_t Used = 0;
  for (const auto &Entry : Fields)
    Used += Entry.second;
  return 2 * Used > Element;
}

std::optional<Cause> causeOf(const Check &C, unsigned Number, bool Swap) {
  const Access &Subject = C.Kernel.Accesses[Number];
  const AccessWork &Work = C.Kernel.Work.Accesses[Number];
  if (!inBuffer(Work) || Subject.Gather || Subject.Whole.waste() < LeastWaste ||
      std::popcount(Subject.Worst.ActiveLanes) < 4)
    return std::nullopt;
  if (Subject.ByContents)
    return Cause::Data;
  const int64_t Bytes = std::bit_ceil(Subject.Shape.bytes());
  const Launch &Run = C.Kernel.Run;
  const std::optional<int64_t> Across = distance(Subject.Strides[0]);
  if (Across == Bytes && Run.Local[0] * Bytes < C.Target.GranuleBytes &&
      Run.Local[0] < Run.Local.count())
    return Cause::NarrowGroup;
  const int64_t Step = std::abs(Subject.Worst.usualStep());
  if (Step <= Bytes || partOfWholeVector(C.Kernel, Number))
    return std::nullopt;
  const int64_t Down = distance(Subject.Strides[1]).value_or(INT64_MAX);
  if (Swap && Down < Step && Down < C.Target.GranuleBytes)
    return Cause::Swapped;
  if ((Down > 0 && Down <= Bytes) || distance(Subject.Strides[2]) == Bytes)
    return Cause::Transposed;
  if (!Subject.Field.empty() && Step == C.Kernel.bufferOf(Number).ElementBytes)
    return Cause::Field;
  const int64_t Walk = distance(Subject.LoopStride).value_or(0);
  return Walk > 0 && Walk < Step ? Cause::Chunk : Cause::Stride;
}

std::string helpFor(Cause Why, const Check &C, unsigned Number) {
  const std::string &Array = C.Kernel.bufferOf(Number).Name;
  switch (Why) {
  case Cause::NarrowGroup:
    return fmt::format("groups are only {} wide; make dimension 0 of the local size at least {}{}",
                       C.Kernel.Run.Local[0], std::min(C.Target.Lanes, 32U),
                       C.Kernel.Work.LocalBytes > 0 ? ", and give each column its own local memory"
                                                    : "");
  case Cause::Swapped:
    return "the dimensions are swapped: take the column from get_global_id(0) and the row from "
           "get_global_id(1), and swap the global size to match";
  case Cause::Transposed:
    return fmt::format(
        "'{}' is walked down its columns while other arrays are walked along their rows: "
        "pass it through a tile in local memory",
        Array);
  case Cause::Field:
    return fmt::format("each work-item takes field '{}' of its own element: keep the field in an "
                       "array of its own",
                       C.Kernel.Accesses[Number].Field);
  case Cause::Chunk:
    return fmt::format("each work-item walks its own row or chunk of '{}': let neighbours take "
                       "neighbouring elements, and step the loop by the number of work-items",
                       Array);
  case Cause::Stride:
    return fmt::format("lay '{}' out so that neighbouring work-items use neighbouring elements, or "
                       "use the elements in between in the same access",
                       Array);
  case Cause::Data:
    if (walksAlong(C.Kernel.Accesses[Number]))
      return "give each list to several work-items, which take its elements in turn";
    return fmt::format(
        "order the work or the indices so that neighbouring work-items use "
        "neighbouring parts of '{}', or keep the part that a group uses in local memory",
        Array);
  }
  return "";
}

bool isDoubtful(const KernelFacts &Kernel, Cause Why, unsigned Number) {
  const Access &Subject = Kernel.Accesses[Number];
  if (Subject.RestsOn == Basis::DataDependent || (Subject.Assumed.Contents && !Subject.Strides[0]))
    return true;
  // Real data is seldom perfectly in order.
  if (Why == Cause::Data)
    return Subject.AddressGuessed || Subject.Whole.waste() < NamedWaste;
  // Pixels are kept as vectors because other kernels use them whole.
  if (Why == Cause::Field)
    return std::ranges::none_of(Kernel.Declared.Parameters, [&](const Parameter &Each) {
      return Each.Struct && Each.Name == Kernel.bufferOf(Number).Name;
    });
  // Unless the code shows that another axis is the dense one, a guessed stride may well be it.
  const auto IsKnown = [](const std::optional<Stride> &Step) {
    return Step && Step->IsConstant && Step->Bytes != 0;
  };
  if (Subject.AddressGuessed && Why != Cause::NarrowGroup && !IsKnown(Subject.LoopStride) &&
      std::ranges::none_of(Subject.Strides, IsKnown))
    return true;
  // A stride that is an argument may well be 1, and taking every other element is often the job.
  return Why == Cause::Stride &&
         (Subject.AddressGuessed ||
          std::abs(Subject.Worst.usualStep()) <= 2 * int64_t{Subject.Shape.bytes()} ||
          (Subject.Whole.waste() < 2.5 && !Subject.Worst.stepsEvenly()));
}

void report(Check &C, Cause Why, std::vector<unsigned> Members, double Gain) {
  const auto &Accesses = C.Kernel.Accesses;
  std::ranges::stable_sort(Members, std::greater(), [&](unsigned Each) {
    return (Accesses[Each].Whole.Transactions - Accesses[Each].Whole.Ideal) *
           C.Kernel.Work.Accesses[Each].ShareMade;
  });
  if (Gain < ClearGain)
    std::erase_if(Members,
                  [&](unsigned Each) { return Accesses[Each].Whole.waste() < NamedWaste - 0.05; });
  if (Members.empty())
    return;
  const Access &Worst = Accesses[Members.front()];
  const auto Summary = [](const Access &Each) {
    return fmt::format("{} moves {} the bytes it uses", inQuotes(Each.Where.Text),
                       times(Each.Whole.waste()));
  };
  const bool Doubtful = isDoubtful(C.Kernel, Why, Members.front());
  Finding &Found =
      C.cost(Worst.Where, {Gain, Worst.RestsOn, Worst.Assumed, Doubtful}, Summary(Worst));
  const std::string Apart =
      Why != Cause::NarrowGroup && C.Kernel.Run.Local[0] > 1 && Worst.Strides[0]
          ? Worst.Strides[0]->Text
          : fmt::to_string(Worst.Worst.usualStep());
  const std::string Counts =
      fmt::format("{} per {}, where {} would do",
                  counted(Worst.Whole.Transactions / Worst.Whole.Requests, C.Target.GranuleName),
                  C.Target.WarpName, amount(Worst.Whole.Ideal / Worst.Whole.Requests));
  Found.note(Why == Cause::NarrowGroup
                 ? "the work-items that run together span several rows: " + Counts
             : Why == Cause::Data
                 ? "the given data sends neighbouring work-items far apart: " + Counts
                 : fmt::format("neighbouring work-items are {} bytes apart: {}", Apart, Counts));
  for (const unsigned Member : Members)
    alsoAt(Found, Accesses[Member].Where, Summary(Accesses[Member]));
  Found.claims(Claim::Kind::Waste, Worst.Whole.waste());
  if (Why == Cause::Swapped || Why == Cause::Chunk)
    Found.plans(Why == Cause::Swapped ? FixPlan::Kind::SwapDimensions : FixPlan::Kind::GridStride);
  Found.help(helpFor(Why, C, Members.front()));
}

/// Data says where each list starts, so no count shows the waste, and this is a note.
void judgeLists(Check &C) {
  if (std::ranges::none_of(C.Kernel.Accesses,
                           [](const Access &Each) { return Each.Gather && walksAlong(Each); }))
    return;
  const std::optional<Rows> Lists = findRows(C.Kernel, C.Target);
  if (!Lists || !C.Kernel.Accesses[Lists->Apart.front()].Gather)
    return;
  const double Gain =
      estimate(Lists->Before, C.Target).Seconds / estimate(Lists->After, C.Target).Seconds;
  if (Gain < PossibleGain)
    return;
  const Access &First = C.Kernel.Accesses[Lists->Apart.front()];
  Finding &Found =
      C.cost(First.Where, {Gain, First.RestsOn, First.Assumed, /*Doubtful=*/true},
             fmt::format("each work-item walks its own list in {}, so neighbours are a list apart",
                         inQuotes(First.Where.Text)));
  if (Lists->Supposed)
    Found.note(fmt::format("supposing that lists hold {} elements; --buffer {}=COUNT tells",
                           *Lists->Supposed, C.Kernel.bufferOf(Lists->Apart.front()).Name));
  for (const unsigned Each : Lists->Apart)
    alsoAt(Found, C.Kernel.Accesses[Each].Where, "so it does here");
  Found.claims(Claim::Kind::Waste, Lists->Before.Accesses[Lists->Apart.front()].Issued.waste())
      .help(fmt::format("give each list to {} work-items, which take its elements in turn",
                        Lists->Ways));
}

void judge(Check &C) {
  judgeLists(C);
  const bool Swap = C.Kernel.Run.Global.Dimensions > 1 && swappingHelps(C);
  std::map<Cause, std::vector<unsigned>> ByCause;
  for (unsigned I = 0; I < C.Kernel.Accesses.size(); ++I)
    if (const std::optional<Cause> Why = causeOf(C, I, Swap))
      ByCause[*Why].push_back(I);
  // Swapping the dimensions leaves the group as narrow as it is.
  const double Rows =
      std::max<double>(1, C.Target.Lanes / static_cast<double>(C.Kernel.Run.Local[0]));
  for (const auto &[Why, Members] : ByCause)
    report(C, Why, Members,
           C.gain(cure::coalesce(Members,
                                 Why == Cause::Swapped && C.Kernel.Run.Local[0] > 1 ? Rows : 1)));
}

} // namespace

extern const RuleDefinition UncoalescedAccess{RuleGroup::Performance, RuleDefinition::Runs::Always,
                                              judge};

} // namespace kernlint
