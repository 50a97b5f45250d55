#include "Makers.h"

#include "clang/AST/ASTContext.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace clang;

const Expr *conditionOf(const Stmt *Node) {
  if (const auto *If = dyn_cast<IfStmt>(Node))
    return If->getCond();
  if (const auto *For = dyn_cast<ForStmt>(Node))
    return For->getCond();
  if (const auto *While = dyn_cast<WhileStmt>(Node))
    return While->getCond();
  if (const auto *Do = dyn_cast<DoStmt>(Node))
    return Do->getCond();
  const auto *Switch = dyn_cast<SwitchStmt>(Node);
  return Switch ? Switch->getCond() : nullptr;
}

/// Whether a whole group agrees on every condition around this node, whatever the launch.
bool allOrNone(const Editor &Source, const Stmt *Node) {
  return llvm::all_of(Source.pathFrom(Source.parentOf(Node)), [&](const Stmt *Around) {
    const Expr *Test = conditionOf(Around);
    if (!Test || Test->isIntegerConstantExpr(Source.Context))
      return true;
    const kernlint::SourceRange Whole = Source.rangeOf(Test->getSourceRange());
    std::optional<Scope> Narrowest;
    for (const Branch &Each : Source.Facts.Branches) {
      const kernlint::SourceRange &Part = Each.Where.Range;
      if (Part.File == Whole.File &&
          std::tie(Part.Line, Part.Column) <= std::tie(Whole.EndLine, Whole.EndColumn) &&
          std::tie(Whole.Line, Whole.Column) <= std::tie(Part.EndLine, Part.EndColumn))
        Narrowest = std::min(Narrowest.value_or(Scope::Launch), Each.UniformIn);
    }
    return Narrowest >= Scope::Group;
  });
}

/// No work-item can jump past the place before, or after, this statement while others reach it.
void requireWholeGroup(const Editor &Source, const Stmt *Statement, bool After) {
  require(Source.inKernel(Statement) && !Source.hasOtherUsers() && allOrNone(Source, Statement));
  const std::vector<const Stmt *> Path = Source.pathFrom(Source.parentOf(Statement));
  bool Passed = false;
  for (const Stmt *Node : nodesIn<Stmt>(Source.Kernel.getBody())) {
    Passed |= Node == Statement;
    require(!isa<GotoStmt>(Node));
    if (!isa<ReturnStmt, BreakStmt, ContinueStmt>(Node))
      continue;
    const std::vector<const Stmt *> Above = Source.pathFrom(Node);
    const auto Shared = [&](const Stmt *Each) { return llvm::is_contained(Path, Each); };
    const auto Left = llvm::find_if(Above, [&](const Stmt *Each) {
      return isLoop(Each) || (isa<SwitchStmt>(Each) && isa<BreakStmt>(Node));
    });
    const bool Skips =
        isa<ReturnStmt>(Node)
            ? !Passed || (After && llvm::is_contained(Above, Statement)) ||
                  llvm::any_of(Above,
                               [&](const Stmt *Each) { return isLoop(Each) && Shared(Each); })
            : Shared(*Left);
    require(!Skips || allOrNone(Source, Node));
  }
}

} // namespace

Fix addFence(Editor &Source, const FixPlan &Plan) {
  const auto *Call = Source.at<CallExpr>(Plan.At);
  const char *Flag =
      nameFence(Plan.Is == FixPlan::Kind::AddLocalFence ? Space::Local : Space::Global);
  require(Call->getRParenLoc().isFileID());
  if (const Expr *Flags = Call->getArg(0);
      isa<IntegerLiteral>(Flags->IgnoreImpCasts()) && Source.textOf(Flags->getSourceRange()) == "0")
    Source.replace(Flags->getSourceRange(), Flag);
  else
    Source.extend(Flags, fmt::format(" | {}", Flag));
  // One more fence is right in any build.
  Source.restsOnlyOn({});
  return Source.safe(fmt::format("add {} to the barrier", Flag));
}

Fix insertBarrier(Editor &Source, const FixPlan &Plan) {
  std::vector<const Stmt *> Earlier = Source.pathFrom(Source.at<Expr>(Plan.Other));
  std::vector<const Stmt *> Later = Source.pathFrom(Source.at<Expr>(Plan.At));
  std::vector<const Stmt *> Common;
  for (; !Earlier.empty() && !Later.empty() && Earlier.back() == Later.back();
       Earlier.pop_back(), Later.pop_back())
    Common.insert(Common.begin(), Earlier.back());
  require(!Common.empty() && !Earlier.empty() && !Later.empty() &&
          isa<CompoundStmt>(Common.front()));
  const std::string Call =
      fmt::format("barrier({});",
                  nameFence(Plan.Is == FixPlan::Kind::LocalBarrier ? Space::Local : Space::Global));
  const auto *Block = cast<CompoundStmt>(Common.front());
  if (llvm::find(Block->body(), Earlier.back()) < llvm::find(Block->body(), Later.back())) {
    // A pragma or a label belongs to the later statement, so the barrier follows the one before.
    const Stmt *Before = *std::prev(llvm::find(Block->body(), Later.back()));
    requireWholeGroup(Source, Later.back(), false);
    require(!isa<SwitchCase, LabelStmt>(Later.back()));
    isa<AttributedStmt>(Later.back()) ? Source.lineAfter(Before, Call)
                                      : Source.lineBefore(Later.back(), Call);
    return Source.safe("insert a barrier between the two accesses");
  }
  require(llvm::any_of(Common, isLoop));
  requireWholeGroup(Source, Earlier.back(), true);
  Source.lineAfter(Earlier.back(), Call);
  return Source.safe("insert a barrier before the next trip");
}

Fix removeBarrier(Editor &Source, const FixPlan &Plan) {
  const auto *Call = Source.at<CallExpr>(Plan.At);
  require(Source.inKernel(Call) && !Source.hasOtherUsers());
  Source.erase(Call);
  return Source.unsafe("remove the barrier",
                       "the host must not pass one buffer for two pointer arguments");
}

} // namespace kernlint
