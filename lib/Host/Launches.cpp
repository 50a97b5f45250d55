#include "kernlint/Host/Launches.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Tokens from the choice of a kernel to its launch, which a long switch may lie between.
constexpr size_t FarthestLaunch = 20'000;
/// Mentions of one handle to follow. A handle that is just called `kernel` has thousands.
constexpr size_t MostHandleUses = 32;

class LaunchReader {
public:
  explicit LaunchReader(HostValues &Host) : Host(Host), Code(Host.Code) {}

  std::vector<HostLaunch> run(std::string_view Kernel) && {
    for (const size_t At : Host.placesOf(Kernel)) {
      if (Code.Python && Code.text(At - 1) == "." && Code.isCall(At))
        launch(At, Kernel, {}, {});
      else if (Code.isString(At) ? Code.Tokens[At].Content == Kernel
                                 : Code.Python && Code.text(At - 1) == ".")
        followHandle(handleOf(At));
    }
    return std::move(Found);
  }

private:
  size_t none() const { return Code.Tokens.size(); }

  /// The variable that gets the value of the expression around this token.
  size_t assignee(size_t At) const {
    while (Code.isWord(At - 1) || Code.text(At - 1) == "." || Code.text(At - 1) == ":" ||
           Code.text(At - 1) == "-" || Code.text(At - 1) == ">") {
      if (Code.Python && Code.Tokens[At].StartsLine)
        break;
      --At;
    }
    return Code.assigns(At - 1) && Code.isWord(At - 2) ? At - 2 : none();
  }

  size_t handleOf(size_t Named) const {
    if (!Code.isString(Named))
      return assignee(Named);
    const size_t Open = Code.Opener[Named];
    if (Code.text(Open) != "(")
      return none();
    const bool Constructs = Code.isWord(Open - 1) && Code.text(Open - 2).ends_with("Kernel");
    return Constructs ? Open - 1 : assignee(Open);
  }

  /// The tokens that run whenever this one does, or in branches of their own after it.
  TokenSpan branchAround(size_t At) const {
    const size_t Block = Code.blockOf(At);
    TokenSpan Branch{At, At};
    const auto Parts = [&](size_t I) {
      return Code.Opener[I] == Block && (Code.text(I) == "case" || Code.text(I) == "default");
    };
    if (Block == none())
      return {};
    while (Branch.First > Block && !Parts(Branch.First))
      --Branch.First;
    while (Branch.End < Code.Closer[Block] && !Parts(Branch.End))
      ++Branch.End;
    return Branch;
  }

  void followHandle(size_t Made) {
    if (Made == none())
      return;
    const std::string_view Handle = Code.text(Made);
    const std::vector<size_t> &Mentions = Host.placesOf(Handle);
    follow(Made);
    if (Mentions.size() > MostHandleUses ||
        std::ranges::count_if(Mentions, [&](size_t At) { return createsKernel(At); }) > 1)
      return;
    // A handle that holds only this kernel stands for it wherever it is used.
    size_t Covered = 0;
    for (const size_t At : Mentions) {
      if (const size_t Alias = assignee(At); Alias != none() && Code.isWord(At))
        follow(Alias);
      else if (At > Covered && Code.isWord(At))
        Covered = follow(At, /*Inclusive=*/true);
    }
  }

  bool createsKernel(size_t At) const {
    const TokenSpan Value = Code.expressionAt(At + (Code.assigns(At + 1) ? 2 : 1));
    return (Code.assigns(At + 1) || (Code.isCall(At) && Code.isWord(At - 1))) &&
           Code.source(Value).find_first_of("\"'") != std::string_view::npos;
  }

  /// Reads the uses of the variable at this token up to the end of its function, or until it gets
  /// another kernel. Returns the last token that was read.
  size_t follow(size_t From, bool Inclusive = false) {
    const std::string_view Handle = Code.text(From);
    size_t End = std::min(From + FarthestLaunch, none());
    for (size_t Block = Code.blockOf(From); Block != none(); Block = Code.blockOf(Block))
      if (Code.text(Block - 1) == ")" || Code.text(Block - 1) == "const")
        End = std::min(From + FarthestLaunch, Code.Closer[Block]);
    const TokenSpan Through = Inclusive ? TokenSpan() : branchAround(From);
    std::map<size_t, TokenSpan> Arguments;
    const std::vector<size_t> &Mentions = Host.placesOf(Handle);
    size_t Resume = 0;
    for (auto Next = std::ranges::lower_bound(Mentions, From + (Inclusive ? 0 : 1));
         Next != Mentions.end() && *Next < End; ++Next) {
      const size_t At = *Next;
      if (!Code.isWord(At) || At < Resume)
        continue;
      if (!Inclusive && (Code.assigns(At + 1) || createsKernel(At))) {
        const TokenSpan Other = branchAround(At);
        if (Other.size() == 0 || (Other.First <= From && From < Other.End))
          return At;
        Resume = Other.End;
        continue;
      }
      const bool Method = Code.text(At + 1) == "." && Code.isCall(At + 2);
      const size_t Call = Method ? At + 2 : Code.isCall(At) ? At : Code.Opener[At] - 1;
      if (!Code.isCall(Call) || createsKernel(At))
        continue;
      if (mentions(Code.text(Call), {"setarg", "setkernelarg", "set_arg"})) {
        readArguments(Call, Method ? 0 : 1, Arguments);
      } else if (Call == At || mentions(Code.text(Call), {"enqueue", "ndrange", "launch", "run"})) {
        launch(Call, Handle, Arguments, Through);
        // A branch that both chooses a kernel and launches it is done with it.
        size_t Both = Code.blockOf(Call);
        while (Both != none() && Both > From)
          Both = Code.blockOf(Both);
        End = Both == none() ? End : std::min(End, Code.Closer[Both]);
      }
    }
    return End;
  }

  void readArguments(size_t Call, size_t Position, std::map<size_t, TokenSpan> &Arguments) {
    const std::vector<TokenSpan> List = Code.listIn(Call + 1);
    if (Code.text(Call) == "set_args") {
      for (size_t I = 0; I < List.size(); ++I)
        Arguments[I] = List[I];
    } else if (List.size() > Position + 1) {
      if (const MaybeInteger Which = Host.integer(List[Position], {}); Which && *Which >= 0)
        Arguments[*Which] = List.back();
    }
  }

  /// Without the address and the casts that a C host needs.
  TokenSpan bare(TokenSpan Value) const {
    if (Value.size() > 1 && Code.text(Value.End - 2) == "&")
      return {Value.End - 1, Value.End};
    return Code.source(Value).ends_with(".data()") ? TokenSpan{Value.First, Value.End - 4} : Value;
  }

  std::vector<TokenSpan> sidesOf(TokenSpan Size, HostValues::Path Taken) {
    constexpr int MostAliases = 3;
    for (int Step = 0; Step < MostAliases && bare(Size).size() == 1; ++Step) {
      const size_t Use = bare(Size).First;
      if (Host.integer(bare(Size), Taken))
        break;
      Size = Host.assigned(Code.text(Use), Use, Taken).value_or(TokenSpan());
      if (std::vector<TokenSpan> Sides = listed(Size); !Sides.empty() || Size.size() == 0)
        return withElementsSet(std::move(Sides), Size.End, Use, Taken);
    }
    const std::vector<TokenSpan> Sides = listed(Size);
    return Sides.empty() ? std::vector{bare(Size)} : Sides;
  }

  /// The items of {a, b}, (a, b) or NDRange(a, b).
  std::vector<TokenSpan> listed(TokenSpan Size) const {
    if (Size.size() < 2 || !HostCode::closes(Code.text(Size.End - 1)))
      return {};
    const size_t Open = Code.Opener[Size.End - 1];
    return Open == Size.First || Code.text(Open - 1) == "NDRange" ? Code.listIn(Open)
                                                                  : std::vector<TokenSpan>();
  }

  /// An array whose elements are set one by one has the values that it got last; in the first pick,
  /// only where that is sure to happen.
  std::vector<TokenSpan> withElementsSet(std::vector<TokenSpan> Sides, size_t From, size_t Use,
                                         HostValues::Path Taken) {
    const std::vector<size_t> &Mentions = Host.placesOf(Code.text(Use));
    for (auto Next = std::ranges::lower_bound(Mentions, From);
         Next != Mentions.end() && *Next < Use; ++Next) {
      const size_t At = *Next;
      const MaybeInteger Side = integerIn(Code.text(At + 2));
      const size_t Block = Code.blockOf(At);
      const bool Sure = Block == none() || Code.Closer[Block] > Use;
      if (Code.text(At + 1) != "[" || !Code.assigns(At + 4) || !Side || *Side > 2 ||
          Code.isWord(At - 1) || (!Sure && (Taken.Pick == 0 || From == 0)))
        continue;
      Sides.resize(std::max<size_t>(Sides.size(), *Side + 1));
      Sides[*Side] = Code.expressionAt(At + 5);
    }
    return Sides;
  }

  std::optional<Extent> extentOf(TokenSpan Size, HostValues::Path Taken, int64_t MostItems) {
    const std::vector<TokenSpan> Sides = sidesOf(Size, Taken);
    if (Sides.empty() || Sides.size() > 3)
      return std::nullopt;
    Extent Result{.Dimensions = static_cast<unsigned>(Sides.size())};
    for (size_t I = 0; I < Sides.size(); ++I) {
      const MaybeInteger Side = Host.integer(Sides[I], Taken);
      if (!Side || *Side < 1 || *Side > MostItems / Result.count())
        return std::nullopt;
      Result.Size[I] = *Side;
    }
    return Result;
  }

  void launch(size_t Call, std::string_view Handle, std::map<size_t, TokenSpan> Arguments,
              TokenSpan Through) {
    std::vector<TokenSpan> List = Code.listIn(Call + 1);
    const std::string_view Callee = Code.text(Call);
    // Where the global size stands, with the local one after it.
    size_t Sizes = Callee == "clEnqueueNDRangeKernel" ? 4
                   : Callee == "enqueueNDRangeKernel" || Callee == "enqueue_nd_range_kernel"
                       ? 2
                       : List.size();
    if (Callee == Handle && !List.empty()) {
      const size_t Skipped = Code.Python ? 3 : 1;
      for (size_t I = Skipped; I < List.size(); ++I)
        Arguments[I - Skipped] = List[I];
      if (!Code.Python && !mentions(Code.source(List[0]), {"enqueueargs("}))
        return;
      if (!Code.Python)
        List = Code.listIn(Code.Opener[List[0].End - 1]);
      Sizes = Code.Python || List.size() < 3 ? 1 : List.size() - 2;
    }
    const auto Argument = [&](size_t Position, std::initializer_list<std::string_view> Names) {
      const auto Named = std::ranges::find_if(
          List, [&](TokenSpan Each) { return mentions(Code.source(Each), Names); });
      return Position < List.size() ? List[Position] : Named != List.end() ? *Named : TokenSpan();
    };
    // A fallback, as in `p ? p->size : 0`, is not what the argument usually is.
    std::erase_if(Arguments, [&](const auto &Entry) {
      return !numberIn(bare(Entry.second), {0, Through}) ||
             !numberIn(bare(Entry.second), {1, Through});
    });
    for (HostValues::Path Taken{0, Through}; Taken.Pick < HostValues::Picks; ++Taken.Pick) {
      HostLaunch Added{extentOf(Argument(Sizes, {"global", "gws"}), Taken, MaxLaunchItems),
                       extentOf(Argument(Sizes + 1, {"local", "lws"}), Taken, MaxGroupItems)};
      for (const auto &[Position, Value] : Arguments)
        if (const std::optional<std::string> Number = numberIn(bare(Value), Taken))
          Added.Arguments[Position] = *Number;
      add(std::move(Added), Call);
    }
  }

  std::optional<std::string> numberIn(TokenSpan Value, HostValues::Path Taken) {
    if (Value.size() > 3 && Code.text(Value.End - 1) == ")" &&
        mentions(Code.text(Code.Opener[Value.End - 1] - 1), {"float"}))
      Value = {Code.Opener[Value.End - 1] + 1, Value.End - 1};
    std::optional<std::string> Text = Host.spelled(Value, Taken);
    if (Text && Text->ends_with('f'))
      Text->pop_back();
    const bool IsNumber =
        Text && !Text->empty() && Text->find_first_not_of("0123456789.-e") == Text->npos;
    return IsNumber ? Text : std::nullopt;
  }

  void add(HostLaunch Added, size_t Call) {
    const auto Same = [&](const HostLaunch &Each) {
      return Each.Global == Added.Global && Each.Local == Added.Local &&
             Each.Arguments == Added.Arguments;
    };
    if ((Added.Global || Added.Local || !Added.Arguments.empty()) &&
        std::ranges::none_of(Found, Same)) {
      Added.Line = Code.lineOf(Call);
      Found.push_back(std::move(Added));
    }
  }

  HostValues &Host;
  const HostCode &Code;
  std::vector<HostLaunch> Found;
};

} // namespace

std::vector<HostLaunch> launchesIn(HostValues &Host, std::string_view Kernel) {
  return LaunchReader(Host).run(Kernel);
}

} // namespace kernlint
