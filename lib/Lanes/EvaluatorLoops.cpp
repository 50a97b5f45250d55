// Loops. The first two trips always run. If the tests have a closed form, the rest is sampled, so
// that the time taken does not grow with the trip count; otherwise it runs within a budget.
#include "kernlint/Lanes/Evaluator.h"

#include "llvm/ADT/Sequence.h"

#include <algorithm>

namespace kernlint {
namespace {

constexpr int64_t LongestOpenLoop = 1024;
/// Enough for any loop that halves or doubles, however little budget is left.
constexpr int64_t ShortestOpenLoop = 12;
/// The length that is assumed for a loop whose end depends on memory.
constexpr int64_t AssumedTrips = 4;

} // namespace

/// Overrides the ways out of a loop where the evaluator cannot, or may not, follow them.
Taint Evaluator::steerExit(const BlockCode &Block, Taint Marks) {
  Frame &Inner = Frames.back();
  // How often a swap fails depends on the other groups, so the first try stands for all.
  if (Code.Loops[Inner.Loop].Retries && Marks & taint::Atomic) {
    Inner.Leaving = true;
    Marks = 0;
  }
  Inner.ExitMarks |= Marks;
  const auto SendAll = [&](bool Out) {
    const auto *Way =
        llvm::find_if(Block.Edges, [&](auto &Each) { return Each.LeavesLoop == Out; });
    if (Way == Block.Edges.end())
      return;
    for (Mask &Items : Ways)
      Items.reset();
    Ways[Way - Block.Edges.begin()] = Active;
  };

  if (Inner.Leaving) {
    SendAll(true);
    return Marks | taint::Stale;
  }
  if (Marks & taint::Data) {
    // The second trip is left to chance, which shows that work-items can leave apart.
    if (Inner.Trip != 1 && !Limits.Style.Faithful)
      SendAll(Inner.Trip >= AssumedTrips);
  } else if (Block.Exit && Inner.Trip < 2) {
    auto *Known = llvm::find_if(Inner.Watches, [&](auto &Each) { return Each.first == Current; });
    ExitWatch &Watch = Known == Inner.Watches.end()
                           ? Inner.Watches.emplace_back(Current, ExitWatch()).second
                           : Known->second;
    Watch.record(Inner.Trip, *Block.Exit, State[Block.Exit->Left], State[Block.Exit->Right],
                 Active.size());
  }
  return Marks;
}

void Evaluator::runTrip(const LoopCode &Loop) {
  runBlock(Loop.Header);
  runBlocks(Loop.Header + 1, Loop.End);
}

void Evaluator::runLoop(unsigned Number) {
  const LoopCode &Loop = Code.Loops[Number];
  const int64_t Allowance = Frames.empty() ? Limits.Work / 2 : Frames.back().InnerAllowance;
  const int64_t Start = State.Spent;
  const uint64_t Since = State.Contents.clock();
  std::fill(&Decided[Loop.Header], &Decided[Loop.End - 1] + 1, 0);
  std::fill(&Controls[Loop.Header], &Controls[Loop.End - 1] + 1, 0);
  Frames.push_back({.Loop = Number, .InnerAllowance = Allowance / 8});

  for (int64_t Trip = 0; HasWaiting[Loop.Header]; ++Trip) {
    const int64_t Used = State.Spent - Start;
    const bool Overdrawn = State.Spent > Deadline;
    const bool Tired = Trip >= LongestOpenLoop || Used > Allowance;
    if (Frames.back().Leaving) {
      // These met no way out even when every one was forced.
      Live.reset(Waiting[Loop.Header]);
      HasWaiting.reset(Loop.Header);
      break;
    }
    if (Trip > 0 && Loop.SelfContained)
      detectStall(Loop);
    Frames.back().Trip = Trip;
    if (Trip >= 2 && !Overdrawn && (Tired || !losesStateBySkipping(Loop)) &&
        runRestBySampling(Loop, Allowance, Used / Trip, Since))
      continue;

    Frame &Own = Frames.back();
    const bool Exhausted =
        Trip > 0 && (Overdrawn || (Tired && !Own.RunsInFull && Trip >= ShortestOpenLoop));
    const bool OnMemory = Own.ExitMarks & (taint::Memory | taint::Data) && Own.Watches.empty();
    Own.Leaving |= Exhausted || (OnMemory && Trip > AssumedTrips) || (Limits.Explore && Trip > 0);
    if (Own.ExitMarks & (taint::Memory | taint::Data) && Trip == 1)
      Watching->onAssumedEnd(*this, Number);
    if (Exhausted)
      Watching->onCutShort(*this, Number);
    if (Own.Leaving)
      State.Known.markStale(Loop.Stores);
    runTrip(Loop);
  }
  Frames.pop_back();
}

void Evaluator::detectStall(const LoopCode &Loop) {
  Taint Marks = 0;
  for (unsigned Block = Loop.Header; Block < Loop.End; ++Block)
    Marks |= Decided[Block];
  if (Marks & taint::Unreliable)
    return;
  const auto Steering = llvm::make_filter_range(Code.Blocks[Loop.Header].Phis,
                                                [](const Phi &Node) { return Node.Steers; });
  bool Uniform = true;
  for (const Phi &Node : Steering) {
    const Register &Next = State[Node.Incoming];
    // A step of 0 that comes from a guess says nothing about the real one.
    if (Next.Marks & (taint::Inputs | taint::GlobalSize | taint::LocalSize) && Node.Linear)
      return;
    Uniform &= (Next.uniform() && State[Node.Value].uniform()) || Node.Linear;
  }
  for (const unsigned Item : Waiting[Loop.Header].set_bits()) {
    if (llvm::all_of(Steering, [&](const Phi &Node) {
          return State[Node.Incoming][Item] == State[Node.Value][Item];
        })) {
      Watching->onStall(*this, Frames.back().Loop, Marks | Control);
      Frames.back().Leaving = true;
      return;
    }
    if (Uniform)
      return;
  }
}

bool Evaluator::losesStateBySkipping(const LoopCode &Loop) {
  return !Loop.Stores.empty() || llvm::any_of(Code.Blocks[Loop.Header].Phis, [&](const Phi &Node) {
    return !Node.Linear && !(State[Node.Incoming].Marks & taint::Unreliable);
  });
}

/// Empty unless every waiting work-item has a closed form. `Test` is the first item's way out.
std::vector<int64_t> Evaluator::exitTrips(const LoopCode &Loop, unsigned &Test) const {
  const Frame &Own = Frames.back();
  if (Own.Watches.empty())
    return {};
  std::vector<int64_t> Exits(Live.size(), Never);
  const bool Uniform = llvm::all_of(Own.Watches, [](auto &Each) { return Each.second.uniform(); });
  for (const unsigned Item : Waiting[Loop.Header].set_bits()) {
    for (const auto &[Block, Watch] : Own.Watches) {
      if (const int64_t Trip = Watch.complete() ? Watch.exitTrip(Item) : Never;
          Trip < Exits[Item]) {
        Exits[Item] = Trip;
        Test = Block;
      }
    }
    if (Exits[Item] == Never || Exits[Item] < Own.Trip)
      return {};
    if (Uniform) {
      std::ranges::fill(Exits, int64_t{Exits[Item]});
      break;
    }
  }
  return Exits;
}

/// Returns false, having done nothing, if the loop has no closed form or is better run in full.
bool Evaluator::runRestBySampling(const LoopCode &Loop, int64_t Allowance, int64_t TripCost,
                                  uint64_t Since) {
  if (Frames.back().RunsInFull)
    return false;
  unsigned Test = 0;
  const std::vector<int64_t> Exits = exitTrips(Loop, Test);
  if (Exits.empty()) {
    Frames.back().Watches.clear();
    return false;
  }
  Mask Inside = Waiting[Loop.Header];
  const int64_t Begin = Frames.back().Trip;
  int64_t End = Begin;
  for (const int64_t Trip : Exits)
    End = std::max(End, Trip == Never ? End : Trip);
  const int64_t Most = std::max(Loop.Irregular ? Limits.IrregularTrips : Limits.RegularTrips,
                                Frames.back().ExitMarks ? 0 : Limits.FixedTrips);
  const int64_t Wanted = std::clamp<int64_t>(Allowance / (TripCost + 1), 1, Most);
  Frames.back().InnerAllowance = Allowance / (std::min(Wanted, End - Begin) + 4);
  if (End - Begin <= Wanted + Wanted / 2 + 1) {
    Frames.back().RunsInFull = true;
    return false;
  }

  const std::vector<Phi> &Phis = Code.Blocks[Loop.Header].Phis;
  Active = Inside;
  Watching->onSampling(*this, Frames.back().Loop, Test, Exits);
  std::vector<Register> Next(Phis.size());
  std::vector<Register> Previous(Phis.size());
  std::vector<std::vector<int64_t>> Copies;
  const auto Keep = [&](const Register &Source) {
    Register Copy{nullptr, Source.Shared, Source.Marks};
    if (Source.Lanes)
      Copy.Lanes = Copies.emplace_back(Source.Lanes, Source.Lanes + Live.size()).data();
    return Copy;
  };
  for (const auto [Number, Node] : llvm::enumerate(Phis)) {
    Next[Number] = Keep(State[Node.Incoming]);
    Previous[Number] = Keep(State[Node.Value]);
  }

  // Runs `Items` through trip `TripOf(item)`, and keeps those that come round again.
  const auto JumpAndRun = [&](const Mask &Items, const Register &TripOf, double Stands) {
    for (const auto [Node, Start, Before] : llvm::zip(Phis, Next, Previous)) {
      Register &Value = State[Node.Incoming];
      // Copies, which no store to a lane can change.
      const auto At = [Start = Start, Before = Before, TripOf, Begin, Linear = Node.Linear,
                       Width = Node.Type.Float ? 64U : Node.Type.Width](unsigned Item) {
        const uint64_t Step = static_cast<uint64_t>(Start[Item]) - Before[Item];
        const uint64_t Skipped = Linear ? TripOf[Item] - Begin : 0;
        return wrapTo(static_cast<int64_t>(Start[Item] + Step * Skipped), Width);
      };
      Value.set(At(0), Start.Marks | TripOf.Marks | (Node.Linear ? 0 : taint::Stale));
      if (!Start.uniform() || (Node.Linear && !(Before.uniform() && TripOf.uniform())))
        for (int64_t *Out = State.Store.overwrite(Value);
             const unsigned Item : llvm::seq(Live.size()))
          Out[Item] = At(Item);
    }
    State.Contents.markStaleSince(Since);
    State.Known.markStale(Loop.Stores);
    Watching->onGap(*this, Frames.back().Loop);
    Frames.back().Trip = TripOf[Items.find_first()];
    Frames.back().Stands = Stands;
    const double Outer = std::exchange(Weight, Weight * Stands);
    Waiting[Loop.Header] = Items;
    runTrip(Loop);
    Weight = Outer;
    Inside.reset(Items);
    if (HasWaiting[Loop.Header])
      Inside |= Waiting[Loop.Header];
  };
  const auto Sample = [&](int64_t Trip, double Stands) {
    Mask Items = Inside;
    for (const unsigned Item : Inside.set_bits())
      Items[Item] = Exits[Item] > Trip;
    if (Items.any())
      JumpAndRun(Items, Register{.Shared = Trip}, Stands);
  };

  // The last full trip stands for itself, since that is where edges and ragged ends are.
  const TripSample Spread = sampleTrips(Begin, End - 1, Wanted);
  for (int64_t I = 0; I < Spread.Count; ++I)
    Sample(Spread.First + I * Spread.Step,
           static_cast<double>(End - 1 - Begin) / static_cast<double>(Spread.Count));
  Sample(End - 1, 1);
  if (Inside.any()) {
    const Register Own{Exits.data()};
    JumpAndRun(Mask(Inside),
               agreeWithin(Own, Inside, Live.size())
                   ? Register{.Shared = Exits[Inside.find_first()]}
                   : Own,
               1);
  }
  HasWaiting[Loop.Header] = Inside.any();
  // Any that are still here wrapped around, which the closed form did not foresee.
  Frames.back().Watches.clear();
  Frames.back().Stands = 1;
  return true;
}

} // namespace kernlint
