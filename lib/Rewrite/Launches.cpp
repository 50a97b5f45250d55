// Fixes that share the work out among the work-items in another way.
#include "Makers.h"
#include "Sums.h"

#include "clang/AST/ASTContext.h"

#include <set>

namespace kernlint {
namespace {

using namespace clang;

/// Work-items know nothing of each other, and only the kernel's own text asks for ids and sizes.
std::vector<const CallExpr *> requireLoneItems(const Editor &Source) {
  require(!Source.Facts.BoundToLocalSize && !Source.hasOtherUsers() &&
          std::ranges::all_of(
              Source.Facts.Limits,
              [](const Shortfall &Each) { return Each.Is == Shortfall::Kind::DataLoop; }) &&
          Source.Facts.Hazards.empty());
  std::vector<const CallExpr *> Queries;
  for (const CallExpr *Call : Source.all<CallExpr>()) {
    const Builtin &Called = calleeOf(*Call);
    if (Called.Among == Scope::Item &&
        (Called.Is != Builtin::Kind::WorkItem || Called.asks(Query::WorkDim)))
      continue;
    require((Called.asks(Query::GlobalId) || Called.asks(Query::GlobalSize)) &&
            Source.inKernel(Call) && Call->getRParenLoc().isFileID());
    Queries.push_back(Call);
  }
  return Queries;
}

int64_t dimensionOf(const Editor &Source, const CallExpr *Query) {
  return *dimensionAsked(Query, calleeOf(*Query).Asks, Source.Context);
}

bool liesIn(const Editor &Source, const Stmt *Node, const Stmt *Around) {
  return llvm::is_contained(Source.pathFrom(Node), Around);
}

bool castsToWritable(const Stmt *Node) {
  const auto *Cast = dyn_cast<ExplicitCastExpr>(Node);
  return Cast && Cast->getType()->isPointerType() &&
         !Cast->getType()->getPointeeType().isConstQualified();
}

/// The elements `Index`, for all work-items together, are 0 up to `Length` times the global size.
class ChunkLoop {
public:
  ChunkLoop(Editor &Source, const ForStmt &Loop) : Source(Source), Loop(Loop) {
    const auto *Start = required(dyn_cast_or_null<DeclStmt>(Loop.getInit()));
    Test = required(dyn_cast_or_null<BinaryOperator>(Loop.getCond()));
    const auto *Step = required(dyn_cast_or_null<UnaryOperator>(Loop.getInc()));
    require(Start->isSingleDecl() && Test->getOpcode() == BO_LT && Step->isIncrementOp());
    Counter = required(dyn_cast<VarDecl>(Start->getSingleDecl()));
    require(variableIn(Test->getLHS()) == Counter && variableIn(Step->getSubExpr()) == Counter &&
            Source.Context.getIntWidth(Counter->getType()) >= 32);
    const Sum From(Source, required(Counter->getInit()));
    Length = Sum(Source, Test->getRHS()) - From;
    FromZero = From == 0;
    const Sum First = Sum::of(Sum::FirstId) * Length;
    require(Length.isFixed(Source) && (FromZero || From == First));
    Index = Sum::of(Counter) + (FromZero ? First : 0);
    requireIndependentTrips();
  }

  void rewrite() {
    const std::string Type = Counter->getType().getUnqualifiedType().getAsString();
    const std::string Size =
        Type == "size_t" ? "get_global_size(0)" : fmt::format("({})get_global_size(0)", Type);
    if (FromZero) {
      for (const Expr *Each : Indices) {
        const std::string Cast = Source.Context.getIntWidth(Each->getType()) > 32 ? ""
                                 : Each->getType()->isSignedIntegerType()         ? "(int)"
                                                                                  : "(uint)";
        const std::string Text = fmt::format("{0}get_global_id(0) + {1} * {0}get_global_size(0)",
                                             Cast, Counter->getNameAsString());
        replace(Each, needsBrackets(Each) ? "(" + Text + ")" : Text);
      }
    } else {
      const auto *Bound = required(dyn_cast<BinaryOperator>(Test->getRHS()->IgnoreParenImpCasts()));
      require(Bound->getOpcode() == BO_Add && Sum(Source, Bound->getRHS()) == Length);
      replace(Counter->getInit(), "get_global_id(0)");
      replace(Bound->getLHS(), Size);
      Source.replace(Bound->getOperatorLoc(), "*");
      Source.replace(Loop.getInc()->getSourceRange(),
                     fmt::format("{} += get_global_size(0)", Counter->getNameAsString()));
    }
    eraseUnused();
  }

private:
  bool needsBrackets(const Expr *Value) const {
    const Stmt *Above = Source.parentOf(Value);
    while (isa<ImplicitCastExpr>(Above))
      Above = Source.parentOf(Above);
    return !isa<ArraySubscriptExpr, ParenExpr, DeclStmt>(Above);
  }

  void replace(const Expr *Old, const std::string &Text) {
    Source.replace(Old->getSourceRange(), Text);
    llvm::append_range(Gone, nodesIn<DeclRefExpr>(Old));
  }

  void eraseUnused() {
    const std::vector<const DeclStmt *> Declarations = nodesIn<DeclStmt>(Source.Kernel.getBody());
    for (const DeclStmt *Each : llvm::reverse(Declarations)) {
      const auto *Variable =
          Each->isSingleDecl() ? dyn_cast<VarDecl>(Each->getSingleDecl()) : nullptr;
      if (Variable && Variable != Counter && !Source.usesOf(Variable).empty() &&
          !liesIn(Source, Each, &Loop) &&
          llvm::all_of(Source.usesOf(Variable),
                       [&](const DeclRefExpr *Use) { return llvm::is_contained(Gone, Use); })) {
        Source.erase(Each);
        llvm::append_range(Gone, nodesIn<DeclRefExpr>(Each));
      }
    }
  }

  bool knowsItem(const Stmt *Node) const {
    const VarDecl *Variable = isa<DeclRefExpr>(Node) ? variableIn(cast<Expr>(Node)) : nullptr;
    if (!Variable || Inner.contains(Variable) || isa<ParmVarDecl>(Variable) || !Variable->hasInit())
      return dimensionAsked(Node, Query::GlobalId, Source.Context) == 0;
    return Variable == Counter || llvm::any_of(nodesIn<Stmt>(Variable->getInit()),
                                               [&](const Stmt *Part) { return knowsItem(Part); });
  }

  /// A trip sees its work-item only through the index, keeps nothing for the next one, and stores
  /// only to its own element. Outside the loop there are only declarations.
  void requireIndependentTrips() {
    for (const Stmt *Each : cast<CompoundStmt>(Source.Kernel.getBody())->body())
      require(Each == &Loop || (isa<DeclStmt>(Each) && nodesIn<ArraySubscriptExpr>(Each).empty() &&
                                llvm::none_of(nodesIn<Expr>(Each), [&](const Expr *Part) {
                                  return (Part->getType()->isPointerType() &&
                                          !Part->getType()->isFunctionPointerType()) ||
                                         Part->HasSideEffects(Source.Context,
                                                              /*IncludePossibleEffects=*/false);
                                })));
    // The new indices name the counter.
    require(!declares(Loop.getBody(), Counter->getName()));
    for (const DeclStmt *Each : nodesIn<DeclStmt>(Loop.getBody()))
      Inner.insert(Each->decl_begin(), Each->decl_end());
    for (const Stmt *Node : nodesIn<Stmt>(Loop.getBody())) {
      require(!isa<ReturnStmt, BreakStmt, GotoStmt>(Node) && !castsToWritable(Node));
      const auto *Value = dyn_cast<Expr>(Node);
      const auto *Use = dyn_cast<DeclRefExpr>(Node);
      if (Use && variableIn(Use) && !Inner.contains(variableIn(Use)))
        require(Source.isRead(Use) && (!Use->getType()->isPointerType() || isOwnElement(Use)));
      if (!Value || (!Indices.empty() && liesIn(Source, Node, Indices.back())))
        continue;
      if (Value->getType()->isIntegerType() && !isa<CastExpr>(Value) &&
          (FromZero ? isa<BinaryOperator>(Value) : Use && variableIn(Use) == Counter) &&
          Sum(Source, Value) == Index)
        Indices.push_back(Value);
      else
        require(!knowsItem(Node));
    }
  }

  bool isOwnElement(const DeclRefExpr *Pointer) const {
    const auto *Element = dyn_cast<ArraySubscriptExpr>(Source.parentOf(Source.parentOf(Pointer)));
    return Pointer->getType()->getPointeeType().isConstQualified() ||
           (Element && !takesAddress(Source.parentOf(Element)) &&
            Sum(Source, Element->getIdx()) == Index);
  }

  Editor &Source;
  const ForStmt &Loop;
  const BinaryOperator *Test;
  const VarDecl *Counter;
  Sum Length;
  Sum Index;
  bool FromZero;
  std::set<const Decl *> Inner;
  std::vector<const Expr *> Indices;
  std::vector<const DeclRefExpr *> Gone;
};

/// It loads some buffers and stores to others, and does nothing else that shows.
bool isRepeatable(const Editor &Source) {
  const std::vector<AccessWork> &All = Source.Facts.Work.Accesses;
  return !Source.Facts.UsesChannels &&
         llvm::none_of(Source.all<CallExpr>(),
                       [](const CallExpr *Call) { return calleeOf(*Call).has(Builtin::Prints); }) &&
         llvm::all_of(All, [&](const AccessWork &Each) {
           return Each.Kind != AccessKind::Atomic &&
                  !Source.Facts.Buffers[Each.Buffer].Name.empty() &&
                  llvm::none_of(All, [&](const AccessWork &Other) {
                    return Other.Buffer == Each.Buffer && Other.Kind != Each.Kind;
                  });
         });
}

} // namespace

Fix swapDimensions(Editor &Source, const FixPlan &) {
  for (const CallExpr *Query : requireLoneItems(Source))
    if (const int64_t Dimension = dimensionOf(Source, Query); Dimension < 2)
      Source.replace(Query->getArg(0)->getSourceRange(), fmt::to_string(1 - Dimension));
  return Source.unsafe("swap dimensions 0 and 1",
                       "the host must swap the first two global sizes and offsets, and see that "
                       "the local size still divides them",
                       {.SwapsDimensions = true});
}

Fix strideOverGrid(Editor &Source, const FixPlan &Plan) {
  for (const CallExpr *Query : requireLoneItems(Source))
    require(dimensionOf(Source, Query) == 0);
  const std::vector<const Stmt *> Path = Source.pathFrom(Source.at<Expr>(Plan.At));
  const auto Loop = llvm::find_if(llvm::reverse(Path), isLoop);
  require(Loop != Path.rend());
  ChunkLoop(Source, *required(dyn_cast<ForStmt>(*Loop))).rewrite();
  return Source.unsafe("turn the loop over a chunk into a grid-stride loop",
                       "the host must launch it with no global offset, and with buffers that do "
                       "not overlap at different places");
}

Fix coarsen(Editor &Source, const FixPlan &Plan) {
  const std::vector<const CallExpr *> Queries = requireLoneItems(Source);
  const auto *Body = cast<CompoundStmt>(Source.Kernel.getBody());
  require(!Source.Kernel.param_empty() &&
          Source.Facts.Run.Global[0] >= Plan.Amount * Source.Facts.Run.Local[0] &&
          Source.Facts.Run.Global[0] <= UINT32_MAX &&
          llvm::none_of(Source.Kernel.parameters(),
                        [&](const VarDecl *Each) { return Source.changes(Each); }));
  const std::string Count = Source.freshName("item_count");
  const std::string Part = Source.freshName("part");
  const std::string Item = Source.freshName("item");
  for (const CallExpr *Query : Queries) {
    // A kernel that has such a loop already is not given a second.
    require(llvm::none_of(Source.pathFrom(Query), isLoop));
    if (dimensionOf(Source, Query) == 0)
      Source.replace(Query->getSourceRange(),
                     calleeOf(*Query).asks(kernlint::Query::GlobalId) ? Item : "(size_t)" + Count);
  }
  for (const Stmt *Node : nodesIn<Stmt>(Body)) {
    const auto *Return = dyn_cast<ReturnStmt>(Node);
    require(!isa<LabelStmt>(Node) &&
            (!Return || (!Return->getRetValue() && llvm::none_of(Source.pathFrom(Node), isLoop))));
    if (Return)
      Source.replace(Return->getReturnLoc(), "continue");
    if (const auto *Declaration = dyn_cast<DeclStmt>(Node))
      require(llvm::all_of(Declaration->decls(), [](const Decl *Each) {
        return !isa<VarDecl>(Each) ||
               cast<VarDecl>(Each)->getType().getAddressSpace() == LangAS::opencl_private;
      }));
  }
  Source.after(Source.Kernel.parameters().back()->getSourceRange(), ", uint " + Count);
  // Loads are in flight together only if no branch and no possible alias lies between them. So
  // where doing an element twice is harmless, the tail repeats the last one.
  const bool Repeats = isRepeatable(Source);
  const std::string Place = fmt::format(
      "(get_group_id(0) * {} + {}) * get_local_size(0) + get_local_id(0)", Plan.Amount, Part);
  std::vector<std::string> Opening = {
      fmt::format("for (uint {0} = 0; {0} < {1}; ++{0}) {{", Part, Plan.Amount),
      Repeats ? fmt::format("const size_t {} = min({}, (size_t){} - 1);", Item, Place, Count)
              : fmt::format("const size_t {} = {};", Item, Place)};
  if (!Repeats)
    Opening.push_back(fmt::format("if ({} >= {}) break;", Item, Count));
  for (const ParmVarDecl *Each : Source.Kernel.parameters())
    if (Repeats && Each->getType()->isPointerType() && !Each->getType().isRestrictQualified())
      Source.before(Each->getLocation(), "restrict ");
  Source.wrap(Body, Opening);
  return Source.unsafe(fmt::format("give each work-item {} elements", Plan.Amount),
                       fmt::format("the host must pass the old first global size as the new last "
                                   "argument '{}', divide that size by {} and round it "
                                   "up to whole groups, and use no global offset in it{}",
                                   Count, Plan.Amount,
                                   Repeats ? "; no two buffers may overlap" : ""),
                       {.Coarsening = Plan.Amount, .CountArgument = Count});
}

} // namespace kernlint
