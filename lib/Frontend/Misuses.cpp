#include "Misuses.h"

#include "UnseenCode.h"
#include "kernlint/Frontend/Nodes.h"
#include "kernlint/Frontend/Parse.h"
#include "kernlint/Language/Builtins.h"

#include "clang/AST/ASTContext.h"
#include "clang/Analysis/Analyses/UninitializedValues.h"
#include "clang/Analysis/AnalysisDeclContext.h"
#include "llvm/ADT/SetVector.h"

namespace kernlint {
namespace {

using namespace clang;

/// Clang's own analysis, for the reads that are wrong on every path that it can take.
class UnsetReads : public UninitVariablesHandler {
public:
  UnsetReads(const FunctionDecl &Function, const ParsedFile &Parsed) : Parsed(Parsed) {
    for (const CallExpr *Call : nodesIn<CallExpr>(Function.getBody()))
      for (const Expr *Each : Call->arguments())
        Passed.insert(Each->IgnoreParenImpCasts());
    AnalysisDeclContext Context(nullptr, &Function);
    Context.getCFGBuildOptions().setAllAlwaysAdd().PruneTriviallyFalseEdges = true;
    UninitVariablesAnalysisStats Counts = {};
    if (const CFG *Flow = Context.getCFG())
      runUninitializedVariablesAnalysis(Function, *Flow, Context, *this, Counts);
  }

  std::vector<NeverSet> Found;

private:
  void handleUseOfUninitVariable(const VarDecl *Variable, const UninitUse &Use) override {
    if (Use.getKind() < UninitUse::AfterDecl || Passed.contains(Use.getUser()) ||
        !startsUnset(*Variable) || Unseen.maySet(*Variable))
      return;
    const NeverSet Read{
        {Parsed.Places->range(Use.getUser()->getSourceRange()), Variable->getNameAsString()},
        Parsed.Places->range(Variable->getLocation())};
    const auto Earlier = std::ranges::find(Found, Read.Declaration, &NeverSet::Declaration);
    if (Earlier == Found.end())
      Found.push_back(Read);
    else if (Read.Where.Range < Earlier->Where.Range)
      *Earlier = Read;
  }

  const ParsedFile &Parsed;
  UnseenCode Unseen{Parsed};
  /// A function may well ignore an argument, so those are left to a run.
  llvm::SmallPtrSet<const Expr *, 16> Passed;
};

bool areAlike(const Expr &One, const Expr &Other, const ASTContext &Tree) {
  std::array<llvm::FoldingSetNodeID, 2> Ids;
  One.IgnoreParenImpCasts()->Profile(Ids[0], Tree, /*Canonical=*/true);
  Other.IgnoreParenImpCasts()->Profile(Ids[1], Tree, /*Canonical=*/true);
  const auto IsZero = [&](const Expr &Each) {
    bool Holds = true;
    return Each.EvaluateAsBooleanCondition(Holds, Tree) && !Holds;
  };
  return Ids[0] == Ids[1] || (IsZero(One) && IsZero(Other));
}

/// A cast to a scalar may be a slip for the vector's type, unless a name hides what it is.
const Expr *behindScalarCast(const Expr *Operand) {
  const auto *Cast = dyn_cast<CStyleCastExpr>(Operand);
  return Cast && isa<BuiltinType>(Cast->getTypeAsWritten()) &&
                 Cast->getTypeInfoAsWritten()->getTypeLoc().getBeginLoc().isFileID()
             ? Cast->getSubExpr()->IgnoreParenImpCasts()
             : Operand;
}

std::optional<UntypedLiteral> untypedLiteral(const CastExpr &Splat, const Locator &Places,
                                             ASTContext &Tree) {
  const auto *List =
      dyn_cast<BinaryOperator>(behindScalarCast(Splat.getSubExpr()->IgnoreParenImpCasts()));
  if (!List || !List->isCommaOp())
    return std::nullopt;
  bool Differ = false;
  for (const Expr *Rest = List->getLHS(); Rest;) {
    const auto *Longer = dyn_cast<BinaryOperator>(Rest->IgnoreImpCasts());
    const bool GoesOn = Longer && Longer->isCommaOp();
    const Expr *Operand = GoesOn ? Longer->getRHS() : Rest;
    const Expr *Unused = nullptr;
    SourceLocation At;
    std::array<clang::SourceRange, 2> Ranges;
    if (!Operand->isUnusedResultAWarning(Unused, At, Ranges[0], Ranges[1], Tree))
      return std::nullopt;
    Differ |= !areAlike(*Operand, *List->getRHS(), Tree);
    Rest = GoesOn ? Longer->getLHS() : nullptr;
  }
  if (!Differ)
    return std::nullopt;
  return UntypedLiteral{Places.site(Splat.getSubExpr()->getSourceRange()),
                        vectorName(Splat.getType()),
                        Places.site(List->getRHS()->getSourceRange()).Text};
}

/// A literal with no suffix does not count, since a compiler without doubles reads it as a float.
bool isAskedForDouble(const Expr &Value) {
  const Expr *Bare = Value.IgnoreParenImpCasts();
  if (!Bare->getType()->isSpecificBuiltinType(BuiltinType::Double) || isa<FloatingLiteral>(Bare))
    return false;
  const auto *Unary = dyn_cast<UnaryOperator>(Bare);
  if (!isa<BinaryOperator, ConditionalOperator, CallExpr>(Bare) &&
      !(Unary && Unary->isArithmeticOp()))
    return true;
  return llvm::any_of(Bare->children(),
                      [](const Stmt *Part) { return isAskedForDouble(*cast<Expr>(Part)); });
}

bool narrowsDouble(const CallExpr &Call, const FunctionDecl &Callee) {
  return Callee.getIdentifier() && builtinNamed(Callee.getName()).has(Builtin::OnlyFloats) &&
         llvm::any_of(Call.arguments(), [](const Expr *Each) { return isAskedForDouble(*Each); });
}

} // namespace

MisuseFinder::Body MisuseFinder::read(const FunctionDecl &Function) const {
  Body Result;
  bool HasUnset = false;
  forEachNode(Function.getBody(), [&](const Stmt *Next) {
    if (const auto *Group = dyn_cast<DeclStmt>(Next)) {
      HasUnset |= llvm::any_of(Group->decls(), [](const Decl *Each) {
        const auto *Variable = dyn_cast<VarDecl>(Each);
        return Variable && startsUnset(*Variable) && !Variable->getType()->isArrayType();
      });
    } else if (const auto *Cast = dyn_cast<CastExpr>(Next);
               Cast && Cast->getCastKind() == CK_VectorSplat) {
      if (auto Literal = untypedLiteral(*Cast, *Parsed.Places, Function.getASTContext()))
        Result.Found.UntypedLiterals.push_back(std::move(*Literal));
    } else if (const auto *Call = dyn_cast<CallExpr>(Next); Call && Call->getDirectCallee()) {
      if (const FunctionDecl *Helper = Call->getDirectCallee()->getDefinition())
        Result.Helpers.push_back(Helper);
      else if (narrowsDouble(*Call, *Call->getDirectCallee()))
        Result.Found.NarrowedDoubles.push_back(Parsed.Places->site(Call->getSourceRange()));
    }
  });
  if (HasUnset)
    Result.Found.NeverSetReads = UnsetReads(Function, Parsed).Found;
  return Result;
}

WrittenMisuses MisuseFinder::in(const FunctionDecl &Kernel) {
  WrittenMisuses All;
  llvm::SetVector<const FunctionDecl *> Reached;
  Reached.insert(&Kernel);
  for (size_t I = 0; I < Reached.size(); ++I) {
    const auto [Entry, New] = Known.try_emplace(Reached[I]);
    if (New)
      Entry->second = read(*Reached[I]);
    const auto &[Found, Helpers] = Entry->second;
    llvm::append_range(All.NeverSetReads, Found.NeverSetReads);
    llvm::append_range(All.UntypedLiterals, Found.UntypedLiterals);
    llvm::append_range(All.NarrowedDoubles, Found.NarrowedDoubles);
    Reached.insert(Helpers.begin(), Helpers.end());
  }
  return All;
}

} // namespace kernlint
