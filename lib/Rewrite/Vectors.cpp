// Fixes that move several elements in one access.
#include "Makers.h"

#include "Sums.h"
#include "kernlint/Frontend/Lookups.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

#include <algorithm>
#include <bit>
#include <set>

namespace kernlint {
namespace {

using namespace clang;

constexpr int64_t WidestBytes = 16;
constexpr const char *AlignmentCaution =
    "each buffer must start on a 16-byte boundary, as those that the driver allocates do";

/// A global buffer of plain numbers, from its start.
const ParmVarDecl *bufferIn(const Editor &Source, const Expr *Pointer) {
  const auto *Formal = dyn_cast_or_null<ParmVarDecl>(variableIn(Pointer));
  if (!Formal || !llvm::is_contained(Source.Kernel.parameters(), Formal) ||
      Source.changes(Formal) || !Formal->getType()->isPointerType())
    return nullptr;
  const QualType Element = Formal->getType()->getPointeeType();
  return Element.getAddressSpace() == LangAS::opencl_global && Element->isBuiltinType() &&
                 !Element->isVoidType() && !Element->isHalfType() && !Element.isVolatileQualified()
             ? Formal
             : nullptr;
}

int64_t elementBytes(const ParmVarDecl *Buffer) {
  return Buffer->getASTContext()
      .getTypeSizeInChars(Buffer->getType()->getPointeeType())
      .getQuantity();
}

std::string vectorOf(const ParmVarDecl *Buffer, int64_t Width) {
  return numberName(Buffer->getType()->getPointeeType(), Buffer->getASTContext()) +
         std::to_string(Width);
}

/// Spelt as the parameter is.
std::string castFor(const Editor &Source, const ParmVarDecl *Buffer, int64_t Width) {
  const bool Underscores = Buffer->getBeginLoc().isMacroID() ||
                           StringRef(Source.textOf(Buffer->getSourceRange())).contains("__global");
  return fmt::format("({}global {}{} *)", Underscores ? "__" : "",
                     Buffer->getType()->getPointeeType().isConstQualified() ? "const " : "",
                     vectorOf(Buffer, Width));
}

struct Neighbours {
  const ParmVarDecl *Buffer;
  const Stmt *Block;
  bool Loads;
  Sum Base;
  /// With each one's distance from the base.
  std::vector<std::pair<const ArraySubscriptExpr *, int64_t>> Members;
};

/// It is evaluated whenever its statement is, and that statement has no flow of its own.
bool isUnconditional(const Editor &Source, const Stmt *Node) {
  const Stmt *Statement = Source.statementOf(Node);
  for (; Node != Statement; Node = Source.parentOf(Node)) {
    const auto *Binary = dyn_cast<BinaryOperator>(Source.parentOf(Node));
    if (isa<AbstractConditionalOperator>(Source.parentOf(Node)) ||
        (Binary && Binary->isLogicalOp()))
      return false;
  }
  return isa<Expr, DeclStmt>(Statement);
}

std::vector<Neighbours> findNeighbours(const Editor &Source) {
  std::vector<Neighbours> Found;
  for (const ArraySubscriptExpr *Each : nodesIn<ArraySubscriptExpr>(Source.Kernel.getBody())) {
    const ParmVarDecl *Buffer = bufferIn(Source, Each->getBase());
    const auto *Assignment = dyn_cast<BinaryOperator>(Source.parentOf(Each));
    const bool Stores = Assignment && Assignment->getOpcode() == BO_Assign &&
                        Assignment == Source.statementOf(Each);
    if (!Buffer || !isUnconditional(Source, Each) || (!Stores && !Source.isRead(Each)))
      continue;
    const Sum Index(Source, Each->getIdx());
    const Neighbours Own{Buffer, Source.parentOf(Source.statementOf(Each)), !Stores,
                         Index - Index.constantPart()};
    auto Known = llvm::find_if(Found, [&](const Neighbours &Other) {
      return std::tie(Other.Buffer, Other.Block, Other.Loads, Other.Base) ==
             std::tie(Own.Buffer, Own.Block, Own.Loads, Own.Base);
    });
    (Known == Found.end() ? Found.emplace_back(Own) : *Known)
        .Members.emplace_back(Each, Index.constantPart());
  }
  return Found;
}

/// A pointer to global memory that is not simply one of the kernel's buffers may be any of them.
bool mayAlias(const Editor &Source, const Stmt *Node) {
  const auto *Cast = dyn_cast<CastExpr>(Node);
  if (!Cast || !Cast->getType()->isPointerType() ||
      (Cast->getCastKind() != CK_LValueToRValue && Cast->getCastKind() != CK_IntegralToPointer) ||
      !llvm::is_contained({LangAS::opencl_global, LangAS::opencl_generic},
                          Cast->getType()->getPointeeType().getAddressSpace()))
    return false;
  const VarDecl *Variable = variableIn(Cast);
  return !llvm::is_contained(Source.Kernel.parameters(), Variable) || Source.changes(Variable);
}

/// Whether this use of the group's buffer is right wherever the joined access goes. In place, an
/// element has to be loaded in the statement that stores it, and in no later one.
bool isInStep(const Editor &Source, const DeclRefExpr *Use, const Neighbours &Group,
              const std::vector<Neighbours> &All) {
  for (const Neighbours &Other : All) {
    for (const auto &[Member, Place] : Other.Members) {
      if (Member->getBase()->IgnoreParenImpCasts() != Use)
        continue;
      const Stmt *Last = nullptr;
      for (const auto &[Own, OwnPlace] : Group.Members)
        Last = OwnPlace == Place ? Source.statementOf(Own) : Last;
      return &Other == &Group || (Other.Base == Group.Base && Last == Source.statementOf(Use));
    }
  }
  return false;
}

/// From the first member's statement to the last's, nothing else uses the buffer, jumps, calls a
/// helper or waits. The first member's text is used at both ends, so its names keep their meanings
/// and their values.
bool isUndisturbed(const Editor &Source, const Neighbours &Group,
                   const std::vector<Neighbours> &All) {
  const auto Body = cast<CompoundStmt>(Group.Block)->body();
  const std::vector<const DeclRefExpr *> Names = nodesIn<DeclRefExpr>(Group.Members.front().first);
  if (llvm::any_of(Names, [&](const Expr *Each) {
        return variableIn(Each) && Source.hasAddressTaken(variableIn(Each));
      }))
    return false;
  for (const Stmt *Statement :
       llvm::make_range(llvm::find(Body, Source.statementOf(Group.Members.front().first)),
                        llvm::find(Body, Source.statementOf(Group.Members.back().first)) + 1)) {
    if (llvm::any_of(Names, [&](const DeclRefExpr *Each) {
          return declares(Statement, Each->getDecl()->getName());
        }))
      return false;
    for (const Stmt *Node : nodesIn<Stmt>(Statement)) {
      const auto *Call = dyn_cast<CallExpr>(Node);
      const auto *Use = dyn_cast<DeclRefExpr>(Node);
      const auto IsUsed = [&](const DeclRefExpr *Each) {
        return Each->getDecl() == Use->getDecl();
      };
      if (!isa<Expr, DeclStmt>(Node) || mayAlias(Source, Node) ||
          (Call && (required(Call->getDirectCallee())->getDefinition() ||
                    Call->getType()->isVoidType() || calleeOf(*Call).Among != Scope::Item)) ||
          (Use && Use->getDecl() == Group.Buffer && !isInStep(Source, Use, Group, All)) ||
          (Use && variableIn(Use) && llvm::any_of(Names, IsUsed) && !Source.isRead(Use)))
        return false;
    }
  }
  return true;
}

void widen(Editor &Source, const Neighbours &Group, int64_t Width) {
  const auto [First, FirstPlace] = Group.Members.front();
  const int64_t Lowest =
      std::ranges::min(Group.Members, {}, [](auto &Each) { return Each.second; }).second;
  require(FirstPlace == Lowest && !First->getIdx()->HasSideEffects(Source.Context));
  const std::string Buffer = Group.Buffer->getNameAsString();
  const std::string Name =
      Source.freshName(fmt::format("{}_{}", Buffer, Group.Loads ? "loaded" : "stored"));
  const std::string Whole = fmt::format("*{}&{}", castFor(Source, Group.Buffer, Width),
                                        Source.textOf(First->getSourceRange()));
  const std::string Declaration = fmt::format("{} {}", vectorOf(Group.Buffer, Width), Name);
  Source.lineBefore(Source.statementOf(First),
                    Group.Loads ? fmt::format("const {} = {};", Declaration, Whole)
                                : Declaration + ";");
  for (const auto &[Member, Place] : Group.Members)
    Source.replace(Member->getSourceRange(), fmt::format("{}.s{:x}", Name, Place - Lowest));
  if (!Group.Loads)
    Source.lineAfter(Source.statementOf(Group.Members.back().first),
                     fmt::format("{} = {};", Whole, Name));
}

} // namespace

Fix useVectorPointers(Editor &Source, const FixPlan &) {
  require(!Source.hasOtherUsers());
  for (const CallExpr *Call : nodesIn<CallExpr>(Source.Kernel.getBody())) {
    const Builtin &Called = calleeOf(*Call);
    const bool Loads = Called.Is == Builtin::Kind::VectorLoad;
    int64_t Width = 0;
    if ((!Loads && Called.Is != Builtin::Kind::VectorStore) || Called.has(Builtin::Halves) ||
        Called.Suffix.getAsInteger(10, Width) || Width == 3)
      continue;
    const ParmVarDecl *Buffer = bufferIn(Source, Call->getArg(Loads ? 1 : 2));
    if (!Buffer || Width * elementBytes(Buffer) > WidestBytes || Call->getRParenLoc().isMacroID())
      continue;
    const std::string Element =
        fmt::format("({}{})[{}]", castFor(Source, Buffer, Width), Buffer->getNameAsString(),
                    Source.textOf(Call->getArg(Loads ? 0 : 1)->getSourceRange()));
    if (Loads) {
      Source.replace(Call->getSourceRange(), Element);
      continue;
    }
    // The value stays where it is, since it may hold loads that are edited too.
    require(!isa<Expr>(Source.parentOf(Call)));
    const SourceLocation Open =
        Lexer::findNextToken(Call->getCallee()->getEndLoc(), Source.Context.getSourceManager(),
                             Source.Context.getLangOpts())
            ->getLocation();
    const SourceLocation Last =
        Source.Context.getSourceManager().getExpansionRange(Call->getArg(0)->getEndLoc()).getEnd();
    const SourceLocation Comma =
        Lexer::findNextToken(Last, Source.Context.getSourceManager(), Source.Context.getLangOpts())
            ->getLocation();
    Source.replace({Call->getBeginLoc(), Open}, Element + " = ");
    Source.replace({Comma, Call->getRParenLoc()}, "");
  }
  return Source.unsafe("use aligned vector accesses", AlignmentCaution);
}

Fix widenAccesses(Editor &Source, const FixPlan &) {
  require(!Source.hasOtherUsers());
  const std::vector<Neighbours> All = findNeighbours(Source);
  for (const Neighbours &Group : All) {
    std::set<int64_t> Places;
    for (const auto &Member : Group.Members)
      Places.insert(Member.second);
    const int64_t Width = std::ssize(Places);
    if (Width > 1 && std::has_single_bit(Places.size()) &&
        Width * elementBytes(Group.Buffer) <= WidestBytes &&
        *Places.rbegin() - *Places.begin() == Width - 1 &&
        (Group.Base + *Places.begin()).isMultipleOf(Width) &&
        (Group.Loads || Group.Members.size() == Places.size()) && isUndisturbed(Source, Group, All))
      widen(Source, Group, Width);
  }
  return Source.unsafe("join neighbouring accesses into vectors",
                       fmt::format("{}, and no two may overlap", AlignmentCaution));
}

} // namespace kernlint
