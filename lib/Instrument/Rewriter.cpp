#include "Rewriter.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Frontend/Nodes.h"

#include "clang/AST/Stmt.h"

namespace kernlint {

using namespace clang;

Rewriter::Rewriter(Instrumented &Result, Tokens &Text, const Locator &Places, const Survey &Reached,
                   const std::vector<SourceRange> &Numbers)
    : Result(Result), Text(Text), Places(Places), Reached(Reached), Numbers(Numbers),
      Context(Reached.Functions.front()->getASTContext()) {
  // Probe 0 checks an access without recording it.
  Result.Probes.push_back({.Memory = Space::Private});
  for (const auto [Formal, Type] :
       llvm::zip(Reached.Functions.front()->parameters(), Reached.Parameters)) {
    if (Type.Is == ParameterType::Kind::Pointer)
      Objects[Formal] = Result.Objects.size();
    Result.Objects.push_back({Type.Name, Places.range(Formal->getLocation()), Type.Memory});
  }
}

std::string Rewriter::add(Probe Described) {
  if (Result.Probes.size() >= UINT16_MAX - 1)
    throw Error("it has too many accesses and branches to trace");
  Result.Probes.push_back(std::move(Described));
  return fmt::format("__kl, {}, {}", Result.Probes.size() - 1, Where);
}

size_t Rewriter::labelOf(const GotoStmt &Jump) const {
  return Text.indexOf(Jump.getLabel()->getStmt()->getBeginLoc());
}

bool Rewriter::jumpsBack(const GotoStmt &Jump) const {
  return labelOf(Jump) < Text.indexOf(Jump.getBeginLoc());
}

std::string Rewriter::rewriteBody(const FunctionDecl &Function) {
  Where = "__kl_context";
  Loops = 0;
  GotoLoops.clear();
  for (const GotoStmt *Jump : nodesIn<GotoStmt>(Function.getBody())) {
    if (jumpsBack(*Jump)) {
      size_t &End = GotoLoops[labelOf(*Jump)];
      End = std::max(End, Text.indexOf(Jump->getBeginLoc()));
    }
  }
  std::string Counters;
  for (const size_t Label : llvm::make_first_range(GotoLoops)) {
    Where = fmt::format("({} + __kl_jumps{}) * 0xd6e8feb86659fd93UL", Where, Label);
    Counters += fmt::format("uint __kl_jumps{} = 0;\n", Label);
  }
  visit(Function.getBody());
  return Counters + (Loops ? fmt::format("uint __kl_trip[{}] = {{0}};\n", Loops) : "");
}

/// Lanes meet again after a loop of gotos, however many trips each made.
void Rewriter::visitBlock(const CompoundStmt &Block) {
  size_t Previous = Text.indexOf(Block.getLBracLoc());
  const size_t Opening = Previous;
  const auto EndLoopsBefore = [&](SourceLocation At) {
    const size_t Next = Text.indexOf(At);
    for (const auto &[Label, End] : GotoLoops)
      if (Opening < Label && Previous <= End && End < Next)
        Text.prepend(Text.startOfAttributes(Next), fmt::format("__kl_jumps{} = 0; ", Label));
    Previous = Next;
  };
  for (const Stmt *Child : Block.body()) {
    EndLoopsBefore(Child->getBeginLoc());
    visit(Child);
  }
  EndLoopsBefore(Block.getRBracLoc());
}

void Rewriter::visitChildren(const Stmt &Node) {
  for (const Stmt *Child : Node.children())
    visit(Child);
}

void Rewriter::visit(const Stmt *Node) {
  if (!Node || isa<ConstantExpr, UnaryExprOrTypeTraitExpr>(Node))
    return;
  if (const auto *Value = dyn_cast<Expr>(Node)) {
    visitExpression(*Value);
  } else if (const auto *If = dyn_cast<IfStmt>(Node)) {
    visitCondition(*If->getCond());
    visit(If->getThen());
    visit(If->getElse());
  } else if (const auto *For = dyn_cast<ForStmt>(Node)) {
    visitLoop(*For, For->getCond());
  } else if (const auto *While = dyn_cast<WhileStmt>(Node)) {
    visitLoop(*While, While->getCond());
  } else if (const auto *Do = dyn_cast<DoStmt>(Node);
             Do && !Do->getCond()->isIntegerConstantExpr(Context)) {
    visitLoop(*Do, Do->getCond());
  } else if (const auto *Jump = dyn_cast<GotoStmt>(Node); Jump && jumpsBack(*Jump)) {
    Text.prepend(Text.indexOf(Jump->getBeginLoc()),
                 fmt::format("if (++__kl_jumps{}, 0) {{}} else ", labelOf(*Jump)));
  } else if (const auto *Block = dyn_cast<CompoundStmt>(Node); Block && !GotoLoops.empty()) {
    visitBlock(*Block);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(Node)) {
    const Expr &Test = *Switch->getCond();
    Text.wrap(Test.getSourceRange(),
              fmt::format("({})__kl_long({}, (", spell(Test.getType().getUnqualifiedType()),
                          add({Probe::Kind::Branch, Places.range(Test.getSourceRange())})),
              "))");
    visitChildren(*Switch);
  } else if (const auto *Declares = dyn_cast<DeclStmt>(Node)) {
    for (const Decl *Each : Declares->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each);
          Variable && !Variable->hasGlobalStorage() && !Variable->getType()->isSamplerT())
        visit(Variable->getInit());
  } else {
    visitChildren(*Node);
  }
}

void Rewriter::visitLoop(const Stmt &Loop, const Expr *Test) {
  const std::string Trip = fmt::format("__kl_trip[{}]", Loops++);
  const size_t Keyword = Text.indexOf(Loop.getBeginLoc());
  Text.prepend(Text.startOfAttributes(Keyword), fmt::format("if ({} = 0, 0) {{}} else ", Trip));
  const std::string Opening = fmt::format(
      "__kl_loop({}, &{}, ", add({Probe::Kind::Loop, Places.range(Loop.getSourceRange())}), Trip);
  add({Probe::Kind::Loop}); // Its place counts the fuel.
  const auto *For = dyn_cast<ForStmt>(&Loop);
  if (Test)
    Text.wrap(Test->getSourceRange(), Opening + "!!(", "))");
  else
    Text.prepend(Text.indexOf(For->getInc() ? For->getInc()->getBeginLoc() : For->getRParenLoc()) -
                     1,
                 Opening + "1)");
  if (For)
    visit(For->getInit());

  const std::string Outside =
      std::exchange(Where, fmt::format("({} + {} + 1) * 0x9e3779b97f4a7c15UL", Where, Trip));
  for (const Stmt *Child : Loop.children()) {
    if (Test && Child == Test)
      visitCondition(*Test);
    else if (!For || Child != For->getInit())
      visit(Child);
  }
  Where = Outside;
}

/// Each operand of && and || is a branch of its own.
void Rewriter::visitCondition(const Expr &Test) {
  const Expr *Bare = Test.IgnoreParenImpCasts();
  const auto *Not = dyn_cast<UnaryOperator>(Bare);
  if (Test.getType()->isVectorType()) {
    visit(&Test);
  } else if (const auto *Both = dyn_cast<BinaryOperator>(Bare); Both && Both->isLogicalOp()) {
    visitCondition(*Both->getLHS());
    visitCondition(*Both->getRHS());
  } else if (Not && Not->getOpcode() == UO_LNot) {
    visitCondition(*Not->getSubExpr());
  } else {
    Text.wrap(Test.getSourceRange(),
              fmt::format("__kl_branch({}, !!(",
                          add({Probe::Kind::Branch, Places.range(Bare->getSourceRange())})),
              "))");
    visit(&Test);
  }
}

void Rewriter::visitExpression(const Expr &Value) {
  using enum AccessKind;
  if (isa<BinaryOperator, UnaryOperator>(Value) && Value.getType()->isUnsignedIntegerType() &&
      !Numbers.empty() && llvm::is_contained(Numbers, Places.range(Value.getSourceRange()))) {
    const QualType Type = Value.getType().getCanonicalType().getUnqualifiedType();
    Text.wrap(Value.getSourceRange(),
              fmt::format("(({})__kl_long({}, ({})(", spell(Type),
                          add({Probe::Kind::Number, Places.range(Value.getSourceRange())}),
                          spell(Context.getCorrespondingSignedType(Type))),
              ")))");
  }
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Value)) {
    if (Cast->getCastKind() == CK_LValueToRValue)
      probeAccess(*Cast->getSubExpr(), {Load});
    else if (Cast->getCastKind() == CK_ArrayToPointerDecay)
      announce(*Cast->getSubExpr());
  } else if (isa<AsTypeExpr, ConvertVectorExpr, ShuffleVectorExpr>(Value)) {
    // These load their operands with no cast to say so.
    for (const Stmt *Operand : Value.children())
      if (cast<Expr>(Operand)->isLValue())
        probeAccess(*cast<Expr>(Operand), {Load});
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(&Value)) {
    if (Unary->isIncrementDecrementOp())
      probeAccess(*Unary->getSubExpr(), {Load, Store});
    else if (Unary->getOpcode() == UO_AddrOf)
      announce(*Unary->getSubExpr());
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&Value)) {
    if (Binary->isLogicalOp() && !Binary->getType()->isVectorType())
      return visitCondition(*Binary);
    if (Binary->isCompoundAssignmentOp())
      probeAccess(*Binary->getLHS(), {Load, Store});
    else if (const auto Probed =
                 Binary->isAssignmentOp() ? probeAccess(*Binary->getLHS(), {Store}) : std::nullopt)
      probeValue(*Binary->getRHS(), *Probed);
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&Value)) {
    visitCondition(*Choice->getCond());
    visit(Choice->getLHS());
    return visit(Choice->getRHS());
  } else if (const auto *Call = dyn_cast<CallExpr>(&Value)) {
    return visitCall(*Call);
  } else if (const auto *List = dyn_cast<InitListExpr>(&Value); List && List->getSyntacticForm()) {
    // The semantic form has the conversions, and may repeat an initialiser.
    llvm::DenseSet<const Stmt *> Seen;
    for (const Stmt *Child : List->children())
      if (Seen.insert(Child).second)
        visit(Child);
    return;
  } else if (isa<FloatingLiteral>(Value) &&
             llvm::is_contained(Numbers, Places.range(Value.getSourceRange()))) {
    const std::string Literal = Text.textAt(Text.indexOf(Value.getBeginLoc()));
    Text.wrap(Value.getSourceRange(),
              fmt::format("(__kl_long({}, sizeof({})), ",
                          add({Probe::Kind::Constant, Places.range(Value.getSourceRange())}),
                          Literal),
              ")");
  }
  visitChildren(Value);
}

} // namespace kernlint
