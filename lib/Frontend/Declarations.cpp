#include "Declarations.h"

#include "SubGroupSize.h"
#include "kernlint/Frontend/ClangVersions.h"
#include "kernlint/Frontend/FpgaDialect.h"
#include "kernlint/Frontend/Locator.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Stmt.h"

#include <algorithm>

namespace kernlint {
namespace {

template <typename Attribute> std::optional<Extent> sizeFrom(const clang::FunctionDecl &Function) {
  const auto *Found = Function.getAttr<Attribute>();
  if (!Found)
    return std::nullopt;
  const auto Read = [&](auto Given) { return sizeArgument(Given, Function.getASTContext()); };
  Extent Size{{Read(Found->getXDim()), Read(Found->getYDim()), Read(Found->getZDim())}, 3};
  while (Size.Dimensions > 1 && Size[Size.Dimensions - 1] == 1)
    --Size.Dimensions;
  return Size;
}

std::optional<StructLayout> layoutOf(clang::QualType Type, const clang::ASTContext &Context,
                                     const Locator &Places) {
  const clang::RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record || Record->isUnion())
    return std::nullopt;
  StructLayout Layout{clang::QualType(Type.getTypePtr(), 0).getAsString(),
                      Places.range(Record->getLocation()),
                      Context.getTypeSizeInChars(Type).getQuantity(),
                      Context.getTypeAlignInChars(Type).getQuantity()};
  int64_t Used = 0;
  for (const clang::FieldDecl *Field : Record->fields())
    if (!Field->getType()->isIncompleteType())
      Used += Context.getTypeSizeInChars(Field->getType()).getQuantity();
  Layout.Padding = Layout.Bytes - Used;
  Layout.ReorderedBytes = static_cast<int64_t>(llvm::alignTo(Used, Layout.Alignment));
  return Layout;
}

Parameter::Role roleOf(clang::QualType Type) {
  if (const auto *Vector = Type->getAs<clang::VectorType>())
    Type = Vector->getElementType();
  if (Type->isPointerType())
    return Parameter::Role::Pointer;
  if (Type->isImageType())
    return Parameter::Role::Image;
  if (Type->isSamplerT())
    return Parameter::Role::Sampler;
  if (Type->isRealFloatingType())
    return Parameter::Role::Float;
  if (Type->isSignedIntegerOrEnumerationType())
    return Parameter::Role::Signed;
  return Type->isIntegralOrEnumerationType() ? Parameter::Role::Unsigned : Parameter::Role::Other;
}

/// Of a struct with more, the rest get no names.
constexpr size_t MostNumbers = 256;

void addNumbers(std::vector<Parameter::Number> &To, const std::string &Name, clang::QualType Type,
                unsigned Offset, const clang::ASTContext &Context) {
  const auto SizeOf = [&](clang::QualType Part) {
    return static_cast<unsigned>(Context.getTypeSizeInChars(Part).getQuantity());
  };
  if (To.size() >= MostNumbers)
    return;
  if (const auto *Vector = Type->getAs<clang::VectorType>()) {
    const unsigned Bytes = SizeOf(Vector->getElementType());
    for (unsigned I = 0; I < Vector->getNumElements(); ++I)
      To.push_back({componentName(Name, I), Name, I, Vector->getNumElements(), Offset + I * Bytes,
                    Bytes, roleOf(Type)});
  } else if (const clang::ConstantArrayType *Array = Context.getAsConstantArrayType(Type)) {
    for (unsigned I = 0; I < std::min<uint64_t>(Array->getZExtSize(), MostNumbers); ++I)
      addNumbers(To, Name + "[" + std::to_string(I) + "]", Array->getElementType(),
                 Offset + I * SizeOf(Array->getElementType()), Context);
  } else if (const clang::RecordDecl *Record = Type->getAsRecordDecl()) {
    for (const clang::FieldDecl *Field : Record->fields())
      if (!Field->isBitField() && (!Record->isUnion() || Field->getFieldIndex() == 0))
        addNumbers(To, Field->getName().empty() ? Name : Name + "." + Field->getNameAsString(),
                   Field->getType(), Offset + Context.getFieldOffset(Field) / 8, Context);
  } else if (roleOf(Type) <= Parameter::Role::Float) {
    To.push_back({.Name = Name, .Offset = Offset, .Bytes = SizeOf(Type), .Is = roleOf(Type)});
  }
}

Parameter describeParameter(const clang::ParmVarDecl &Declaration, const Locator &Places) {
  const clang::QualType Type = Declaration.getType();
  Parameter Result{Declaration.getNameAsString(), Places.range(Declaration.getLocation()),
                   roleOf(Type)};
  if (Result.Is == Parameter::Role::Image)
    Result.Memory = Space::Image;
  addNumbers(Result.Numbers, Result.Name, Type, 0, Declaration.getASTContext());
  if (Result.Is <= Parameter::Role::Float) {
    Result.Components = Result.Numbers.size();
    Result.ElementBytes = Result.Numbers.front().Bytes;
  }
  if (Result.Is != Parameter::Role::Pointer)
    return Result;
  const clang::QualType Element = Type->getPointeeType();
  const clang::LangAS Where = Element.getAddressSpace();
  Result.Memory = Where == clang::LangAS::opencl_local      ? Space::Local
                  : Where == clang::LangAS::opencl_constant ? Space::Constant
                                                            : Space::Global;
  Result.Restrict = Type.isRestrictQualified();
  if (!Element->isIncompleteType()) {
    const clang::ASTContext &Context = Declaration.getASTContext();
    Result.ElementBytes = std::max<int64_t>(1, Context.getTypeSizeInChars(Element).getQuantity());
    Result.Struct = layoutOf(Element, Context, Places);
    std::vector<Parameter::Number> Inside;
    addNumbers(Inside, Result.Name, Element, 0, Context);
    if (!Inside.empty())
      Result.Pointee = Inside.front();
  }
  return Result;
}

} // namespace

KernelDeclaration describeKernel(const clang::FunctionDecl &Function, const Locator &Places) {
  KernelDeclaration Declared{Function.getNameAsString(), Places.range(Function.getLocation()),
                             Places.macroAt(Function.getBody()->getBeginLoc())};
  for (const clang::ParmVarDecl *Declaration : Function.parameters())
    Declared.Parameters.push_back(describeParameter(*Declaration, Places));
  Declared.RequiredLocal = sizeFrom<clang::ReqdWorkGroupSizeAttr>(Function);
  Declared.HintedLocal = sizeFrom<clang::WorkGroupSizeHintAttr>(Function);
  Declared.RequiredSubGroup = requiredSubGroup(Function);
  readFpgaAttributes(Function, Places, Declared);
  return Declared;
}

} // namespace kernlint
