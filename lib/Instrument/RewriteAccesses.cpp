// `a[i]` becomes `(*(T *)__kl_at(..., &(a[i])))`, which records the address, and gives spare memory
// in its place if it lies outside its object.
#include "Rewriter.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernlint {
namespace {

using namespace clang;

/// The array that a pointer is the decayed form of, if it is one.
const Expr *arrayBehind(const Expr &Pointer) {
  const auto *Cast = dyn_cast<ImplicitCastExpr>(Pointer.IgnoreParens());
  return Cast && Cast->getCastKind() == CK_ArrayToPointerDecay ? Cast->getSubExpr() : nullptr;
}

/// The variable that a place is part of, unless a pointer leads to it.
const DeclRefExpr *variableAround(const Expr &Place, bool *Indexed = nullptr) {
  const Expr *Bare = Place.IgnoreParens();
  const Expr *Whole = nullptr;
  if (const auto *Member = dyn_cast<MemberExpr>(Bare)) {
    Whole = Member->isArrow() ? nullptr : Member->getBase();
  } else if (const auto *Part = dyn_cast<ExtVectorElementExpr>(Bare)) {
    Whole = Part->isArrow() ? nullptr : Part->getBase();
  } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare)) {
    Whole = Element->getBase()->getType()->isVectorType() ? Element->getBase()
                                                          : arrayBehind(*Element->getBase());
    const auto *Fixed = dyn_cast<IntegerLiteral>(Element->getIdx()->IgnoreParenImpCasts());
    const auto *Array = dyn_cast_or_null<ConstantArrayType>(
        Whole ? Whole->getType()->getAsArrayTypeUnsafe() : nullptr);
    if (Indexed && (!Fixed || (Array && Fixed->getValue().uge(Array->getZExtSize()))))
      *Indexed = true;
  }
  return Whole ? variableAround(*Whole, Indexed) : dyn_cast<DeclRefExpr>(Bare);
}

} // namespace

unsigned Rewriter::objectFor(const VarDecl &Variable) {
  // A pointer parameter has an object for what it points to, and this is the pointer itself.
  const Decl *Key = Variable.getType()->isPointerType() && isa<ParmVarDecl>(Variable)
                        ? nullptr
                        : Variable.getCanonicalDecl();
  if (const auto Known = Objects.find(Key); Key && Known != Objects.end())
    return Known->second;
  Result.Objects.push_back({Variable.getNameAsString(), Places.range(Variable.getLocation()),
                            spaceOf(Variable.getType()).value_or(Space::Private),
                            sizeOf(Variable.getType())});
  return Objects[Key] = Result.Objects.size() - 1;
}

/// A variable makes itself known wherever it is named in a way that gives out its address.
void Rewriter::announce(const Expr &Place) {
  const DeclRefExpr *Named = variableAround(Place);
  const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  if (!Variable || Variable->getType()->isIncompleteType() || !Announced.insert(Named).second)
    return;
  const size_t Token = Text.indexOf(Named->getLocation());
  Text.replace(Token, fmt::format("(*(__kl_object(__kl, {1}, (size_t)&{0}, sizeof({0})), &{0}))",
                                  Text.textAt(Token), objectFor(*Variable)));
}

/// -1 unless the source alone says which object an address is in.
int Rewriter::objectOf(const Expr &Address) {
  const Expr *Bare = Address.IgnoreParenCasts();
  if (const auto *Named = dyn_cast<DeclRefExpr>(Bare)) {
    const auto *Variable = dyn_cast<VarDecl>(Named->getDecl());
    if (!Variable || Variable->getType()->isIncompleteType())
      return -1;
    if (!Variable->getType()->isPointerType())
      return Variable->getType()->isIntegerType() && spaceOf(Variable->getType()) == Space::Private
                 ? -1
                 : static_cast<int>(objectFor(*Variable));
    return Objects.contains(Variable) && !Reached.Reassigned.contains(Variable) &&
                   Address.isPRValue()
               ? static_cast<int>(Objects[Variable])
               : -1;
  }
  const Expr *Base = nullptr;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare))
    Base = Element->getBase();
  else if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    Base = Member->getBase();
  else if (const auto *Unary = dyn_cast<UnaryOperator>(Bare);
           Unary && (Unary->getOpcode() == UO_Deref || Unary->getOpcode() == UO_AddrOf))
    Base = Unary->getSubExpr();
  else if (const auto *Sum = dyn_cast<BinaryOperator>(Bare);
           Sum && Sum->isAdditiveOp() && Sum->getType()->isPointerType())
    Base = Sum->getLHS()->getType()->isPointerType() ? Sum->getLHS() : Sum->getRHS();
  // A pointer that was read from memory leads somewhere else than that memory.
  const bool Loaded = Bare->isLValue() && Address.isPRValue() && !Bare->getType()->isArrayType();
  return Base && !Loaded ? objectOf(*Base) : -1;
}

/// The text that goes before "index, pointer)".
std::string Rewriter::openAccess(Probe Described, QualType Pointee, const Expr &Address,
                                 int64_t Bytes, int64_t Step) {
  const char *Memory = toString(Described.Memory);
  Helpers.insert(fmt::format("KL_ACCESS({})", Memory));
  Result.SpareBytes = std::max<uint64_t>(Result.SpareBytes, Bytes);
  int Object = objectOf(Address);
  if (Object >= 0 && Result.Objects[Object].Memory != Described.Memory)
    Object = -1;
  // Private accesses are many, and only those with an index tell anything.
  const std::string Here = Described.Does.empty() ? "__kl, 0, 0" : add(std::move(Described));
  return fmt::format(
      "({})__kl_at_{}({}, {}, {}, {}, {}, ", spell(Context.getPointerType(Pointee)), Memory, Here,
      Object, Bytes,
      Pointee->isVectorType() ? Context.getTypeAlignInChars(Pointee).getQuantity() : 1, Step);
}

/// Returns the probe, if the access is to shared memory.
std::optional<unsigned> Rewriter::probeAccess(const Expr &Place, std::vector<AccessKind> Does) {
  Probe Described{Probe::Kind::Access,
                  Places.range(Place.IgnoreParens()->getSourceRange()),
                  {},
                  std::move(Does)};
  // A vector's components have no address, so the vector stands in for them.
  const Expr *Whole = Place.IgnoreParens();
  bool Through = false;
  while (!Through) {
    const auto *Part = dyn_cast<ExtVectorElementExpr>(Whole);
    const auto *Element = dyn_cast<ArraySubscriptExpr>(Whole);
    if (!Part && !(Element && Element->getBase()->getType()->isVectorType()))
      break;
    llvm::SmallVector<uint32_t> Picked = {0};
    if (Part)
      Picked.clear(), Part->getEncodedElementAccess(Picked);
    Described.Offset += llvm::min_element(Picked)[0] * sizeOf(componentOf(Whole->getType()));
    Through = Part && Part->isArrow();
    Whole = (Part ? Part->getBase() : Element->getBase())->IgnoreParens();
  }
  const QualType Held = Through ? Whole->getType()->getPointeeType() : Whole->getType();
  const std::optional<Space> Memory = spaceOf(Held);
  bool Indexed = false;
  const DeclRefExpr *Named = Through ? nullptr : variableAround(*Whole, &Indexed);
  const bool Fixed = Named && !Indexed;
  if (!Memory || (!Through && !Whole->isLValue()) || isa<CompoundLiteralExpr>(Whole) ||
      Held->isOpenCLSpecificType() || Held->isIncompleteType() ||
      (Memory == Space::Constant && Fixed) ||
      (Memory == Space::Private && (Fixed || Reached.HasNamelessObject)))
    return std::nullopt;

  const QualType Moved = Place.getType();
  const auto *Vector = Moved->getAs<VectorType>();
  const int64_t Unit = Moved->isRecordType()
                           ? std::min<int64_t>(16, Context.getTypeAlignInChars(Moved).getQuantity())
                           : sizeOf(componentOf(Moved));
  Described.Memory = *Memory;
  Described.Shape = {
      Moved->isRecordType() ? AccessShape::Form::Aggregate : AccessShape::Form::Pointer,
      static_cast<unsigned>(Unit),
      Vector ? Vector->getNumElements() : static_cast<unsigned>(sizeOf(Moved) / Unit)};
  if (Memory == Space::Private && !isa<ArraySubscriptExpr>(Whole) && !Indexed)
    Described.Does.clear();
  const std::string Opening =
      openAccess(std::move(Described), Held, *Whole, sizeOf(Held), 0) + "0, ";
  Text.wrap(Whole->getSourceRange(), Through ? "(" + Opening + "(" : "(*" + Opening + "&(", ")))");
  announce(*Whole);
  return Memory == Space::Private ? std::nullopt
                                  : std::optional<unsigned>(Result.Probes.size() - 1);
}

void Rewriter::probeValue(const Expr &Stored, unsigned Store) {
  const QualType Type = Stored.getType().getCanonicalType().getUnqualifiedType();
  const bool IsFloat = Type == Context.FloatTy || Type->isHalfType();
  if (IsFloat || (Type->isBuiltinType() && Type->isIntegerType()))
    Text.wrap(Stored.getSourceRange(),
              fmt::format("__kl_{}({}, ({})(", IsFloat ? "float" : "long",
                          add({.Is = Probe::Kind::Value, .Store = Store}), spell(Type)),
              "))");
}

} // namespace kernlint
