#include "Survey.h"

#include "clang/AST/Attr.h"

#include "kernlint/Frontend/Nodes.h"
#include <algorithm>

namespace kernlint {
namespace {

using namespace clang;
using Shape = MemorySpec::Shape;
using StandIn = Need::StandIn;

/// Past this, the rest of a huge element stays zero.
constexpr size_t MostFields = 4096;

uint32_t sizeOf(QualType Type, const ASTContext &Context) {
  return Type->isIncompleteType()
             ? 1
             : std::max<uint32_t>(1, Context.getTypeSizeInChars(Type).getQuantity());
}

void addFields(std::vector<Field> &Fields, QualType Type, uint32_t Offset,
               const ASTContext &Context) {
  const auto Repeat = [&](QualType Element, uint64_t Count) {
    for (uint32_t I = 0; I < Count && Fields.size() < MostFields; ++I)
      addFields(Fields, Element, Offset + I * sizeOf(Element, Context), Context);
  };
  if (const auto *Vector = Type->getAs<VectorType>()) {
    Repeat(Vector->getElementType(), Vector->getNumElements());
  } else if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type)) {
    Repeat(Array->getElementType(), Array->getZExtSize());
  } else if (const RecordDecl *Record = Type->getAsRecordDecl();
             Record && Record->getDefinition()) {
    for (const FieldDecl *Member : Record->getDefinition()->fields())
      addFields(Fields, Member->getType(), Offset + Context.getFieldOffset(Member) / 8, Context);
  } else if (const auto *Atomic = Type->getAs<AtomicType>()) {
    Repeat(Atomic->getValueType(), 1);
  } else if (!Type->isPointerType()) {
    Fields.push_back({Offset, sizeOf(Type, Context),
                      Type->isFloatingType()        ? Field::Kind::Float
                      : Type->isSignedIntegerType() ? Field::Kind::Signed
                                                    : Field::Kind::Unsigned});
  }
}

Shape imageShape(StringRef Name) {
  const bool Array = Name.contains("array");
  return Name.contains("image3d")   ? Shape::Image3D
         : Name.contains("buffer")  ? Shape::Image1DBuffer
         : Name.contains("image2d") ? (Array ? Shape::Image2DArray : Shape::Image2D)
         : Array                    ? Shape::Image1DArray
                                    : Shape::Image1D;
}

class Surveyor {
public:
  Surveyor(Survey &Found, const ASTContext &Context) : Found(Found), Context(Context) {}

  void walk(const Stmt *Body) {
    for (const Expr *Value : nodesIn<Expr>(Body))
      inspect(*Value);
  }

  ParameterType describe(const ParmVarDecl &Formal) {
    using Kind = ParameterType::Kind;
    const QualType Type = Formal.getType();
    ParameterType Described{Formal.getNameAsString()};
    if (Type->isImageType()) {
      const std::string Name = Type.getCanonicalType().getAsString();
      if (StringRef(Name).contains("depth") || StringRef(Name).contains("msaa"))
        need("an image that is not a plain one");
      const Field::Kind Channel =
          Channels.contains(&Formal) ? Channels[&Formal] : Field::Kind::Float;
      return {Described.Name,
              Kind::Image,
              Space::Image,
              16,
              {{0, 4, Channel}, {4, 4, Channel}, {8, 4, Channel}, {12, 4, Channel}},
              imageShape(Name)};
    }
    if (Type->isPipeType() || Type->isQueueT())
      need("pipes or device queues");
    const QualType Held = Type->isPointerType() ? Type->getPointeeType() : Type;
    Described.Is = Type->isSamplerT()      ? Kind::Sampler
                   : Type->isPointerType() ? Kind::Pointer
                   : Type->isRecordType()  ? Kind::Struct
                                           : Kind::Number;
    Described.Memory = spaceOf(Held).value_or(Space::Global);
    Described.Bytes = sizeOf(Held, Context);
    addFields(Described.Fields, Held, 0, Context);
    return Described;
  }

  void need(std::string What, std::vector<std::string> AnyOf = {},
            StandIn Instead = StandIn::None) {
    if (llvm::none_of(Found.Needs, [&](const Need &Each) {
          return Each.What == What && Each.Instead == Instead;
        }))
      Found.Needs.push_back({std::move(What), std::move(AnyOf), Instead});
  }

private:
  void inspect(const Expr &Value) {
    if (holdsHalves(Value.getType()) && Value.isPRValue())
      need("half arithmetic", {"cl_khr_fp16"}, StandIn::Halves);
    if (const auto *Call = dyn_cast<CallExpr>(&Value)) {
      inspectCall(*Call);
    } else if (const auto *Assigns = dyn_cast<BinaryOperator>(&Value);
               Assigns && Assigns->getOpcode() == BO_Assign) {
      if (const auto *Named = dyn_cast<DeclRefExpr>(Assigns->getLHS()->IgnoreParens()))
        Found.Reassigned.insert(Named->getDecl());
    } else if (const auto *Cast = dyn_cast<CastExpr>(&Value)) {
      const Expr *From = Cast->getSubExpr();
      if (Cast->getCastKind() == CK_AddressSpaceConversion && !ToBuiltins.contains(Cast) &&
          From->getType()->isPointerType() &&
          spaceOf(From->getType()->getPointeeType()).value_or(Space::Private) != Space::Private)
        need("generic pointers");
      Found.HasNamelessObject |= Cast->getCastKind() == CK_ArrayToPointerDecay &&
                                 isa<CompoundLiteralExpr>(From->IgnoreParens());
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(&Value);
               Unary && Unary->getOpcode() == UO_AddrOf) {
      Found.HasNamelessObject |= isa<CompoundLiteralExpr>(Unary->getSubExpr()->IgnoreParens());
    } else if (isa<BlockExpr>(Value)) {
      need("blocks");
    }
  }

  StandIn standInFor(const CallExpr &Call, const Builtin &Called) {
    if (Called.Is != Builtin::Kind::Collective)
      return Called.Is == Builtin::Kind::WorkItem ? StandIn::Exact : StandIn::Exchanges;
    const std::optional<std::string> Result = exchangeFor(Call, Called);
    if (Result) // Halves go as floats.
      Found.SharedBytes =
          std::max<uint64_t>(Found.SharedBytes, sizeOf(Call.getType(), Context) *
                                                    (holdsHalves(Call.getType()) ? 2 : 1));
    return !Result ? StandIn::None : Result->empty() ? StandIn::Identities : StandIn::Exchanges;
  }

  void needHalvesBehind(const CallExpr &Call) {
    if (llvm::any_of(Call.arguments(), [](const Expr *Each) {
          return holdsHalves(Each->getType()->getPointeeType());
        }))
      need("a built-in function on a pointer to halves", {"cl_khr_fp16"});
  }

  void inspectCall(const CallExpr &Call) {
    const StringRef Name = builtinName(Call);
    if (packedDotProduct(Name))
      need("dot products of packed bytes", {"cl_khr_integer_dot_product"}, StandIn::Exact);
    if (Name.empty()) {
      if (const FunctionDecl *Callee = Call.getDirectCallee(); Callee && Callee->getDefinition())
        Found.Functions.insert(Callee->getDefinition());
      return;
    }
    ToBuiltins.insert(Call.arg_begin(), Call.arg_end());
    const Builtin &Called = builtinNamed(Name);
    if (Called.Is == Builtin::Kind::BlockLoad || Called.Is == Builtin::Kind::BlockStore)
      need("a sub-group's block reads or writes");
    else if (Called.Among == Scope::Warp || Called.Feature == "sub-groups")
      need("sub-groups", {"cl_khr_subgroups", "cl_intel_subgroups", "__opencl_c_subgroups"},
           standInFor(Call, Called));
    else if (Called.Is == Builtin::Kind::Collective)
      need("work-group collectives", {"__opencl_c_work_group_collective_functions"},
           standInFor(Call, Called) == StandIn::Exchanges ? StandIn::Exact : StandIn::None);
    else if (!Called.touchesMemory() || Called.Is == Builtin::Kind::AsyncCopy)
      needHalvesBehind(Call);
    if (Called.Is == Builtin::Kind::Channel)
      need("FPGA channels");
    if (Called.Is == Builtin::Kind::ImageRead || Called.Is == Builtin::Kind::ImageWrite)
      if (const auto *Image = dyn_cast<DeclRefExpr>(Call.getArg(0)->IgnoreParenImpCasts()))
        Channels[Image->getDecl()] = Called.Suffix == "ui"  ? Field::Kind::Unsigned
                                     : Called.Suffix == "i" ? Field::Kind::Signed
                                                            : Field::Kind::Float;
  }

  Survey &Found;
  const ASTContext &Context;
  llvm::DenseMap<const Decl *, Field::Kind> Channels;
  llvm::DenseSet<const Expr *> ToBuiltins;
};

} // namespace

std::optional<Space> spaceOf(clang::QualType Type) {
  switch (Type.getAddressSpace()) {
  case LangAS::opencl_global:
    return Space::Global;
  case LangAS::opencl_local:
    return Space::Local;
  case LangAS::opencl_constant:
    return Space::Constant;
  case LangAS::opencl_generic:
    return std::nullopt;
  default:
    return Space::Private;
  }
}

Survey::Survey(const clang::FunctionDecl &Kernel) {
  Surveyor Walker(*this, Kernel.getASTContext());
  Functions.insert(&Kernel);
  for (size_t Next = 0; Next < Functions.size(); ++Next) // It grows meanwhile.
    Walker.walk(Functions[Next]->getBody());
  for (const ParmVarDecl *Formal : Kernel.parameters())
    Parameters.push_back(Walker.describe(*Formal));
  if (Kernel.getASTContext().getLangOpts().CPlusPlus)
    Walker.need("C++ for OpenCL");
}

QualType componentOf(QualType Type) {
  const auto *Vector = Type->getAs<VectorType>();
  return Vector ? Vector->getElementType() : Type;
}

unsigned componentCount(QualType Type) {
  const auto *Vector = Type->getAs<VectorType>();
  return Vector ? Vector->getNumElements() : 1;
}

bool holdsHalves(QualType Type) { return !Type.isNull() && componentOf(Type)->isHalfType(); }

std::string widthOf(QualType Type) {
  return Type->isVectorType() ? fmt::to_string(componentCount(Type)) : "";
}

} // namespace kernlint
