// Each stage as text. Numbers refer to the lists of earlier stages.
#include "Prepared.h"

#include "kernlint/Core/Words.h"

#include "llvm/IR/Function.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

using llvm::enumerate;

template <typename... Values>
void line(std::string &Out, fmt::format_string<Values...> Format, Values &&...Arguments) {
  Out += fmt::format(Format, std::forward<Values>(Arguments)...) + '\n';
}

void dumpIr(std::string &Out, const AnalysedKernel &Of) {
  llvm::raw_string_ostream(Out) << Of.Stages->Model.Flow.Code;
}

void dumpOptimised(std::string &Out, const AnalysedKernel &Of) {
  compileCosts(Of.Stages->Model, Of.target(), &Out);
}

void dumpStructure(std::string &Out, const AnalysedKernel &Of) {
  const Structure &Model = Of.Stages->Model;
  for (const auto [Number, Block] : enumerate(Model.Flow.Blocks))
    line(Out, "block {}: depth {}, under [{}]{}", Number, Model.Flow.LoopTree.getLoopDepth(Block),
         fmt::join(Model.Flow.Controllers[Number], " "),
         conditionOf(*Block)
             ? fmt::format(", test uniform in {}", toString(Model.Uniform.of(conditionOf(*Block))))
             : "");
  for (const auto [Number, Site] : enumerate(Model.Sites.Accesses))
    line(Out, "access {}: block {}, {} {} of {} bytes at {} + {}", Number, Site.Block,
         toString(Site.Memory), toString(Site.Kind), Site.Shape.bytes(),
         Model.Sites.Objects[Site.Object].Described.Name,
         Model.Algebra.text(Model.Algebra.addressOf(Site)).value_or("?"));
  for (const auto [Number, Site] : enumerate(Model.Sites.Barriers))
    line(Out, "barrier {}: block {}, {}", Number, Site.Described.Block, Site.Described.Function);
}

void dumpBytecode(std::string &Out, const AnalysedKernel &Of) {
  static constexpr const char *Codes[] = {
      "",      "opaque",  "query", "image-side",   "collective",    "access",       "watch",
      "load",  "barrier", "blind", "private-load", "private-store", "private-fill", "forget",
      "store", "pixel"};
  const Bytecode &Code = Of.Stages->Model.Code;
  line(Out, "inputs: r{}", fmt::join(Code.Inputs, " r"));
  for (const Bytecode::Preset &Each : Code.Constants)
    line(Out, "r{} = {}", Each.Target, Each.Value);
  for (const auto [Number, Block] : enumerate(Code.Blocks)) {
    line(Out, "block {}:", Number);
    for (const Phi &Each : Block.Phis)
      line(Out, "  r{} = phi{}", Each.Value, Each.Linear ? " linear" : "");
    for (const Op &Each : Block.Ops)
      line(Out, "  r{} = {} r{}", Each.Result,
           Each.Function ? Each.Function->Name.str()
                         : fmt::format("{}.{}", Codes[static_cast<size_t>(Each.Does)], Each.Number),
           fmt::join(Each.Operands, " r"));
    for (const Edge &Each : Block.Edges)
      line(Out, "  to {} on r{} with [{}]", Each.Target, Block.Condition,
           fmt::join(Each.Values, " "));
  }
}

void dumpScenario(std::string &Out, const AnalysedKernel &Of) {
  line(Out, "{}", sizesOf(Of.Facts.Run));
  for (const auto &[Name, Value] : Of.Facts.Arguments)
    line(Out, "{} = {}", Name, toString(Value));
}

void dumpWorkload(std::string &Out, const AnalysedKernel &Of) {
  for (const auto [Number, Each] : enumerate(Of.Facts.Work.Blocks))
    line(Out, "block {}: {} warps, {} items, {} operations, {} live words", Number, Each.Runs.Warps,
         Each.Runs.Items, Each.Cost.total(), Each.LiveWords);
  for (const auto [Number, Each] : enumerate(Of.Facts.Work.Accesses))
    line(Out,
         "access {}: {} requests, {} transactions, {} ideal, {} fresh, {:.3g} made, {:.3g} merged",
         Number, Each.Issued.Requests, Each.Issued.Transactions, Each.Issued.Ideal,
         Each.FreshGranules, Each.ShareMade, Each.Merged);
  for (const LoadRound &Round : Of.Facts.Work.Rounds) {
    Out += fmt::format("round in block {}, {:.3g} times:", Round.Block, Round.Times);
    for (const auto &[Access, Count] : Round.Loads)
      Out += fmt::format(" {:.3g} of access {}", Count, Access);
    Out += '\n';
  }
}

void dumpDefects(std::string &Out, const AnalysedKernel &Of) {
  const Defects &Found = Of.Facts;
  const auto Who = [](const Index &Item) { return toString(Item, 3); };
  const auto Strays = [&](const char *Kind, const auto &All) {
    for (const Stray &Each : All)
      line(Out, "{}: access {} at byte {} by {}", Kind, Each.Access, Each.Offset,
           Who(Each.Proof.Item));
  };
  for (const Endlessness &Each : Found.EndlessLoops)
    line(Out, "endless: loop {}", Each.Loop);
  for (const Divergence &Each : Found.Divergences)
    line(Out, "divergence: barrier {} by {} without {}", Each.Barrier, Who(Each.Proof.Item),
         Who(Each.Proof.Other));
  for (const unsigned Each : Found.NeedlessBarriers)
    line(Out, "needless: barrier {}", Each);
  for (const Hazard &Each : Found.Hazards)
    line(Out, "hazard: access {} by {}, then {} by {}, at byte {}", Each.First,
         Who(Each.Proof.Other), Each.Second, Who(Each.Proof.Item), Each.Offset);
  Strays("local overrun", Found.LocalOverruns);
  Strays("overrun", Found.Overruns);
  Strays("misaligned", Found.Misalignments);
  Strays("overflow", Found.Overflows);
  Strays("unset", Found.UnsetReads);
  Strays("lost", std::span(Found.Lost ? &*Found.Lost : nullptr, Found.Lost ? 1 : 0));
  const auto Placed = [&](const char *Kind, const auto &All) {
    for (const auto &Each : All)
      line(Out, "{}: {} on line {}", Kind, Each.Where.Text, Each.Where.Range.Line);
  };
  Placed("array overrun", Found.ArrayOverruns);
  Placed("never set", Found.NeverSetReads);
  Placed("unset use", Found.UnsetUses);
  Placed("wrap", Found.Wraps);
  Placed("lost bits", Found.Truncations);
  Placed("mask", Found.BadMasks);
  Placed("untyped literal", Found.UntypedLiterals);
  for (const Spin &Each : Found.Spins)
    line(Out, "spin: loop {} on access {}", Each.Loop, Each.Poll);
  for (const BadSampler &Each : Found.BadSamplers)
    line(Out, "sampler: access {}", Each.Access);
  for (const IdleGuard &Each : Found.IdleGuards)
    line(Out, "idle guard: branch {}", Each.Branch);
}

void dumpEstimate(std::string &Out, const AnalysedKernel &Of) {
  for (const auto [Which, Seconds] : enumerate(Of.Time.Terms))
    line(Out, "{}: {}", toString(static_cast<Limit>(Which)), duration(Seconds));
  for (const LineCost &Each : Of.lines())
    line(Out, "line {}: {}", Each.Range.Line, percent(Each.Seconds / Of.Time.Seconds));
}

constexpr std::pair<std::string_view, void (*)(std::string &, const AnalysedKernel &)> Dumpers[] = {
    {"ir", dumpIr},
    {"structure", dumpStructure},
    {"optimised", dumpOptimised},
    {"bytecode", dumpBytecode},
    {"scenario", dumpScenario},
    {"workload", dumpWorkload},
    {"defects", dumpDefects},
    {"estimate", dumpEstimate}};

} // namespace

std::vector<std::string> stageNames() {
  const auto Names = llvm::make_first_range(Dumpers);
  return {Names.begin(), Names.end()};
}

std::string AnalysedKernel::dump(std::string_view Stage) const {
  std::string Out = fmt::format("{} of {}\n", Stage, Asked.Kernel);
  for (const auto &[Name, Write] : Dumpers)
    if (Name == Stage)
      Write(Out, *this);
  return Out;
}

} // namespace kernlint
