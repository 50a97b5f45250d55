#include "Rewriter.h"

#include <fmt/format.h>

namespace kernlint {

using namespace clang;
using Kind = Builtin::Kind;

void Rewriter::addArguments(const CallExpr &Call, const std::string &First) {
  Text.append(Text.indexOf(Call.getCallee()->getEndLoc()) + 1,
              First + (Call.getNumArgs() ? ", " : ""));
}

void Rewriter::visitCall(const CallExpr &Call) {
  const StringRef Name = builtinName(Call);
  const Builtin &Called = builtinNamed(Name);
  const auto PointerAt = [&](unsigned Number) {
    return Number < Call.getNumArgs() && Call.getArg(Number)->getType()->isPointerType();
  };
  if (!Name.empty())
    passHalves(Call, Called);
  if (Name.empty()) {
    addArguments(Call, fmt::format("__kl, ({} + {}) * 0xbf58476d1ce4e5b9UL", Where, ++Calls));
  } else if (Called.Is == Kind::WorkItem &&
             llvm::is_contained({Query::GlobalId, Query::GroupId, Query::GlobalSize,
                                 Query::GroupCount, Query::GlobalLinearId, Query::GlobalOffset},
                                Called.Asks)) {
    Text.replace(calleeOf(Call), "__kl_" + Name.str());
    addArguments(Call, "__kl");
  } else if ((Called.Is == Kind::VectorLoad && PointerAt(1)) ||
             (Called.Is == Kind::VectorStore && PointerAt(2))) {
    probeVectorFunction(Call, Called);
  } else if (Called.Is == Kind::Atomic && PointerAt(0)) {
    probePointee(Call, *Call.getArg(0),
                 Called.has(Builtin::OnlyLoads)    ? AccessKind::Load
                 : Called.has(Builtin::OnlyStores) ? AccessKind::Store
                                                   : AccessKind::Atomic,
                 /*Atomic=*/true);
  } else if (Called.has(Builtin::StoresLast) && PointerAt(Call.getNumArgs() - 1)) {
    probePointee(Call, *Call.getArg(Call.getNumArgs() - 1), AccessKind::Store, /*Atomic=*/false);
  } else if (Called.Is == Kind::ImageRead || Called.Is == Kind::ImageWrite) {
    guardPixel(Call, Called);
  } else if (Called.has(Builtin::Convergent)) {
    probeMeeting(Call, Called);
  } else if (const std::optional<std::string> Body = packedDotProduct(Name)) {
    standInForDotProduct(Call, *Body);
  }
  if (Called.Is == Kind::Collective)
    standInForCollective(Call, Called);
  for (const Expr *Operand : Call.arguments())
    visit(Operand);
}

QualType Rewriter::writtenPointee(const Expr &Pointer) const {
  const QualType Written = Pointer.IgnoreParenImpCasts()->getType();
  return Written->isArrayType() ? Context.getAsArrayType(Written)->getElementType()
                                : Written->getPointeeType();
}

void Rewriter::probePointee(const CallExpr &Call, const Expr &Pointer, AccessKind Does,
                            bool Atomic) {
  const QualType Held = writtenPointee(Pointer);
  const std::optional<Space> Memory = spaceOf(Held);
  if (!Memory || Memory == Space::Private)
    return;
  const Probe Described{.Range = Places.range(Call.getSourceRange()),
                        .Memory = *Memory,
                        .Does = {Does},
                        .Shape = {.ElementBytes = static_cast<unsigned>(sizeOf(componentOf(Held))),
                                  .Components = componentCount(Held)},
                        .Atomic = Atomic};
  Text.wrap(Pointer.getSourceRange(),
            openAccess(Described, Held, Pointer, sizeOf(Held), 0) + "0, (", "))");
}

/// `vload4(i, p)` becomes `vload4(0, __kl_at(..., i, p))`.
void Rewriter::probeVectorFunction(const CallExpr &Call, const Builtin &Called) {
  const bool Stores = Called.Is == Kind::VectorStore;
  const Expr &Position = *Call.getArg(Stores ? 1 : 0);
  const Expr &Pointer = *Call.getArg(Stores ? 2 : 1);
  const QualType Held = writtenPointee(Pointer);
  const std::optional<Space> Memory = Held.isNull() ? std::nullopt : spaceOf(Held);
  const std::string Cast = Held.isNull() ? "" : castOfHalves(Held, Called);
  if (!Memory || Held->isIncompleteType() ||
      (Memory == Space::Private && Reached.HasNamelessObject))
    return Text.wrap(Pointer.getSourceRange(), Cast + "(", ")");
  const AccessShape Shape{Called.has(Builtin::Aligned) ? AccessShape::Form::Pointer
                                                       : AccessShape::Form::VectorFunction,
                          static_cast<unsigned>(sizeOf(Held)),
                          componentCount(Stores ? Call.getArg(0)->getType() : Call.getType())};
  const int64_t Step =
      Shape.How == AccessShape::Form::Pointer ? std::bit_ceil(Shape.bytes()) : Shape.bytes();
  const Probe Described{Probe::Kind::Access,
                        Places.range(Call.getSourceRange()),
                        *Memory,
                        {Stores ? AccessKind::Store : AccessKind::Load},
                        Shape};
  Text.wrap(Position.getSourceRange(),
            "0, " + Cast + openAccess(Described, Held, Pointer, Shape.bytes(), Step) + "(long)(",
            ")");
  Text.wrap(Pointer.getSourceRange(), "(", "))");
}

/// Calls that a whole group or sub-group must reach.
void Rewriter::probeMeeting(const CallExpr &Call, const Builtin &Called) {
  constexpr int SubGroupScope = 4;
  const bool Waits = Called.Is == Kind::Barrier && Called.Among == Scope::Group;
  const auto Reach = Waits && Call.getNumArgs() > 1
                         ? Call.getArg(1)->getIntegerConstantExpr(Context)
                         : std::nullopt;
  const std::string Here = add({.Is = Probe::Kind::Barrier,
                                .Range = Places.range(Call.getSourceRange()),
                                .Joins = Called.Among});
  if (Waits && !(Reach && *Reach == SubGroupScope))
    Text.wrap(Call.getArg(0)->getSourceRange(), fmt::format("__kl_fence({}, ", Here), ")");
  else
    Text.wrap(Call.getSourceRange(),
              (Called.Is == Kind::AsyncCopy || Called.Is == Kind::Inert
                   ? "(__kl_long(" + Here + ", 0), "
                   : "(__kl_meet(" + Here + "), "),
              ")");
  if (Waits || Called.Is == Kind::WaitEvents)
    Text.replace(Text.indexOf(Call.getBeginLoc()), "__kl_" + Called.Name.str());
  if (Called.Is == Kind::AsyncCopy)
    guardCopy(Call);
}

/// The copy is cut short where it would leave either object.
void Rewriter::guardCopy(const CallExpr &Call) {
  const bool Strided = Call.getNumArgs() == 5;
  const QualType To = Call.getArg(0)->getType();
  const bool Inwards = spaceOf(To->getPointeeType()) == Space::Local;
  const QualType Element = To->getPointeeType().getCanonicalType().getUnqualifiedType();
  const auto *Vector = Element->getAs<VectorType>();
  const unsigned Number = ++Calls;
  Helpers.insert(fmt::format(
      "typedef {1} __kl_Element{0}{2};\n"
      "event_t __kl_copy{0}(__kl_State *s, {3} __kl_Element{0} *to, const {4} __kl_Element{0} "
      "*from, size_t count, {5}event_t event) {{\n"
      "  count = __kl_room(s, KL_{3}, (size_t)to, sizeof(*to), {6}, __kl_room(s, KL_{4}, "
      "(size_t)from, sizeof(*to), {7}, count));\n"
      "  {10} = (global __kl_Element{0} *)__kl_real(s, (size_t){10});\n"
      "  return {8}(to, from, count, {9}event);\n}}",
      Number, spell(componentOf(Element)),
      Vector ? fmt::format(" __attribute__((ext_vector_type({})))", Vector->getNumElements()) : "",
      Inwards ? "local" : "global", Inwards ? "global" : "local", Strided ? "size_t step, " : "",
      Strided && !Inwards ? "step" : "1", Strided && Inwards ? "step" : "1",
      builtinName(Call).str(), Strided ? "step, " : "", Inwards ? "from" : "to"));
  Text.replace(Text.indexOf(Call.getBeginLoc()), fmt::format("__kl_copy{}", Number));
  addArguments(Call, "__kl");
}

void Rewriter::guardPixel(const CallExpr &Call, const Builtin &Called) {
  const auto *Image = dyn_cast<DeclRefExpr>(Call.getArg(0)->IgnoreParenImpCasts());
  const Expr &Position =
      *Call.getArg(Called.Is == Kind::ImageRead && Call.getArg(1)->getType()->isSamplerT() ? 2 : 1);
  const std::string Type = Call.getArg(0)->getType().getCanonicalType().getAsString();
  if (!Image || !Position.getType()->hasIntegerRepresentation() ||
      StringRef(Type).contains("array"))
    return;
  std::string Size =
      fmt::format("get_image_{}({})", Position.getType()->isVectorType() ? "dim" : "width",
                  Image->getDecl()->getName().str());
  // PoCL cannot tell the width of an image on a buffer, so the plan has it. A helper may get any.
  if (StringRef(Type).contains("buffer")) {
    const auto Formals = Reached.Functions.front()->parameters();
    const auto *Own = llvm::find(Formals, Image->getDecl());
    Size = Own == Formals.end()
               ? "(int)__kl->plan[KL_NARROWEST]"
               : fmt::format("(int)__kl->plan[KL_BYTES + {}]", Own - Formals.begin());
  }
  Text.wrap(Position.getSourceRange(),
            fmt::format("__kl_pixel_int{}(__kl, {}, ", widthOf(Position.getType()), Size), ")");
}

} // namespace kernlint
