#include "kernlint/Lanes/Evaluator.h"
#include "kernlint/Core/Error.h"

#include <algorithm>

namespace kernlint {
namespace {

/// Past this many times its budget, a group leaves every loop as soon as it can.
constexpr int64_t Overdraft = 8;

/// Loops on real data have no closed form, so their trips have to run. This much is enough for
/// each of 256 work-items to sort 50 numbers.
Effort forReplay(Effort Limits) {
  constexpr int64_t Longer = 8;
  Limits.Work *= Longer;
  return Limits;
}

Mask whereTrue(const Register &Condition, const Mask &Active) {
  llvm::SmallVector<uint32_t, 8> Words((Active.size() + 31) / 32);
  for (unsigned First = 0; First < Active.size(); First += 32) {
    uint32_t Bits = 0;
    for (unsigned Item = std::min(First + 32, Active.size()); Item-- > First;)
      Bits = 2 * Bits + (Condition.Lanes[Item] & 1);
    Words[First / 32] = Bits;
  }
  Mask Result = Active;
  Result.clearBitsNotInMask(Words.data());
  return Result;
}

unsigned edgeFor(const BlockCode &Block, int64_t Value) {
  if (!Block.IsSwitch)
    return Value ? 0 : 1;
  const auto *Case = std::find_if(Block.Edges.begin() + 1, Block.Edges.end(),
                                  [&](const Edge &Each) { return Each.Case == Value; });
  const unsigned Target = (Case == Block.Edges.end() ? Block.Edges[0] : *Case).Target;
  // Cases that share their code are one way.
  return llvm::find_if(Block.Edges, [&](const Edge &Each) { return Each.Target == Target; }) -
         Block.Edges.begin();
}

} // namespace

Evaluator::Evaluator(const KernelModel &Model, const Scenario &Setting, const Effort &Limits)
    : Code(Limits.Code ? *Limits.Code
                       : Model.code(Limits.Style.Faithful, !Setting.Contents.empty())),
      Setting(Setting), Limits(Code.Replays ? forReplay(Limits) : Limits),
      State(Code, Model.Sites, Setting, Model.Target.Lanes, Limits.Style),
      Waiting(Code.Blocks.size()), HasWaiting(Code.Blocks.size()) {
  KERNLINT_ASSERT(Setting.Inputs.size() == Code.Inputs.size());
}

void Evaluator::run(const Index &Position, Observer &Watcher) {
  Group = Position;
  Watching = &Watcher;
  State.startGroup(Position);
  Deadline = State.Spent + Overdraft * Limits.Work;
  Decided.assign(Code.Blocks.size(), 0);
  Controls.assign(Code.Blocks.size(), 0);
  Live = Mask(State.Store.Items);
  Live.set(0, Setting.shapeOf(Position).count());
  HasWaiting.reset();
  follow({}, Live);
  runBlocks(0, Code.Blocks.size());
  KERNLINT_ASSERT(Frames.empty() && Weight == 1);
}

void Evaluator::runBlocks(unsigned Begin, unsigned End) {
  for (int Next = HasWaiting.find_first_in(Begin, End); Next >= 0;
       Next = HasWaiting.find_first_in(Next + 1, End)) {
    if (const std::optional<unsigned> Loop = Code.Blocks[Next].HeadsLoop)
      runLoop(*Loop);
    else
      runBlock(Next);
  }
}

void Evaluator::runBlock(unsigned Number) {
  const BlockCode &Block = Code.Blocks[Number];
  Current = Number;
  HasWaiting.reset(Number);
  std::swap(Active, Waiting[Number]);
  KERNLINT_ASSERT(Active.any());
  Control = 0;
  for (const unsigned Controller : Block.Controllers)
    Control |= Controls[Controller];
  Taint Chosen = 0;
  for (const unsigned Decider : Block.Deciders)
    Chosen |= Decided[Decider];
  for (const Phi &Node : Block.Phis) {
    std::swap(State[Node.Incoming], State[Node.Value]);
    State[Node.Value].Marks |= Chosen;
  }

  Watching->onBlock(*this);
  State.Spent += 4;
  const auto Partly = Active == Live && !(Control & taint::StandIn)
                          ? std::nullopt
                          : std::optional(Control & ~(taint::Conditional | taint::Forced));
  for (const Op &Operation : Block.Ops) {
    if (Operation.Does == Op::Code::Access) {
      Watching->onAccess(*this, Operation.Number, State[Operation.Operands[0]],
                         State[Operation.Operands[1]], State[Operation.Operands[2]]);
      State.Spent += 3 * State.WideCost;
    } else if (Operation.Does == Op::Code::Watch) {
      Watching->onWatch(*this, Operation.Number, State[Operation.Operands[0]],
                        State[Operation.Operands[1]]);
      ++State.Spent;
    } else if (Operation.Does == Op::Code::Barrier) {
      Watching->onBarrier(*this, Operation.Number);
    } else if (Operation.Does == Op::Code::Blind) {
      State.Known.forget(UnknownObject);
      Watching->onGap(*this, std::nullopt);
    } else {
      State.execute(Operation, Active, Partly);
    }
  }
  if (Block.Edges.size() > 1)
    branch(Block);
  else if (!Block.Edges.empty())
    follow(Block.Edges.front(), Active);
}

void Evaluator::chooseWays(const BlockCode &Block) {
  const Register &Condition = State[Block.Condition];
  Ways.assign(Block.Edges.size(), Mask(Active.size()));
  if (Condition.uniform()) {
    Ways[edgeFor(Block, Condition.Shared)] = Active;
  } else if (Condition.Marks & taint::Data && !Block.IsSwitch && !Limits.Style.SplitWarps &&
             !Limits.Style.Faithful && Block.Edges[0].GivesUp != Block.Edges[1].GivesUp) {
    // To give up on account of data is the rare case.
    Ways[Block.Edges[0].GivesUp ? 1 : 0] = Active;
  } else if (!Block.IsSwitch) {
    Ways[0] = whereTrue(Condition, Active);
    (Ways[1] = Active).reset(Ways[0]);
  } else {
    // Noise would hardly ever meet a case, so it takes turns among them.
    const bool Arbitrary = Condition.Marks & taint::Noise;
    for (const unsigned Item : Active.set_bits())
      Ways[edgeFor(Block,
                   Arbitrary ? Block.Edges[Item / 32 % Block.Edges.size()].Case : Condition[Item])]
          .set(Item);
  }
}

void Evaluator::branch(const BlockCode &Block) {
  chooseWays(Block);
  Taint Marks = State[Block.Condition].Marks & ~taint::Noise;
  // A loop that is overruled gets one trip.
  if (const auto Chosen = Setting.Results.find(Block.Origin);
      Chosen != Setting.Results.end() && (Frames.empty() || Frames.back().Trip == 0)) {
    Ways.assign(Ways.size(), Mask(Active.size()));
    Ways[static_cast<size_t>(Chosen->second)] = Active;
    Marks |= taint::Memory;
  }
  Taint Path = Control;
  if (llvm::any_of(Block.Edges, [](const Edge &Each) { return Each.LeavesLoop; })) {
    Marks = steerExit(Block, Marks);
    if (Marks & taint::StandIn && Frames.back().Trip >= 2)
      Path |= taint::Forced;
  }
  if (Marks & taint::StandIn && !(Marks & taint::Group))
    Path |= taint::Conditional;
  const auto Used = llvm::count_if(Ways, [](const Mask &Each) { return Each.any(); });
  Watching->onBranch(*this, Marks,
                     Used > 1 ? llvm::ArrayRef(Ways) : llvm::ArrayRef<llvm::BitVector>());

  const Taint Guesses = taint::StandIn | taint::Data | taint::Lost | taint::Stale |
                        (Setting.Run.assumed() ? ~Taint{0} : 0);
  for (const auto [Way, Items] : llvm::zip(Block.Edges, Ways)) {
    if (Items.any()) {
      follow(Way, Items);
    } else if (Limits.Explore && Limits.Explore->test(Way.Target) && Marks & Guesses) {
      follow(Way, Active);
      Path |= taint::Forced;
    }
  }
  Decided[Current] |= taint::bent(Marks);
  Controls[Current] |= Marks | Path;
}

void Evaluator::follow(const Edge &Taken, const Mask &Items) {
  const BlockCode &Target = Code.Blocks[Taken.Target];
  const bool First = !HasWaiting[Taken.Target];
  KERNLINT_ASSERT(!Taken.Target || Taken.Target > Current || Target.HeadsLoop);
  for (const auto [Node, Value] : llvm::zip(Target.Phis, Taken.Values)) {
    if (First)
      State.Store.assign(State[Node.Incoming], State[Value]);
    else
      State.Store.blend(State[Node.Incoming], State[Value], Items);
    State.Spent += State[Node.Incoming].uniform() ? 1 : State.WideCost;
  }
  if (First)
    Waiting[Taken.Target] = Items;
  else
    Waiting[Taken.Target] |= Items;
  HasWaiting.set(Taken.Target);
}

} // namespace kernlint
