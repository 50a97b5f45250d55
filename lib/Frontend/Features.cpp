#include "Features.h"

#include "kernlint/Frontend/ClangVersions.h"
#include "kernlint/Frontend/Locator.h"
#include "kernlint/Frontend/Nodes.h"
#include "kernlint/Language/Builtins.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"
#include "clang/AST/Stmt.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace clang;

bool isWide(QualType Type) {
  return Type->isSpecificBuiltinType(BuiltinType::Long) ||
         Type->isSpecificBuiltinType(BuiltinType::ULong) ||
         Type->isSpecificBuiltinType(BuiltinType::Double);
}

/// A pointer to half is in the core language, for vload_half.
const char *featureOf(QualType Type, bool BehindPointer = false) {
  if (Type->isPointerType() || Type->isArrayType())
    return featureOf(QualType(Type->getPointeeOrArrayElementType(), 0), Type->isPointerType());
  if (const auto *Vector = Type->getAs<VectorType>())
    return featureOf(Vector->getElementType());
  if (const auto *Atomic = Type->getAs<AtomicType>())
    return isWide(Atomic->getValueType()) ? "64-bit atomics" : "";
  return Type->isSpecificBuiltinType(BuiltinType::Double) ? "double"
         : Type->isPipeType()                             ? "pipes"
         : Type->isQueueT()                               ? "device enqueue"
         : Type->isHalfType() && !BehindPointer           ? "half"
                                                          : "";
}

FeatureUse featureOf(const CallExpr &Call, StringRef Name) {
  if (Call.getType()->isQueueT())
    return {featureOf(Call.getType())};
  const Builtin &Called = builtinNamed(Name);
  return {isWide(Call.getType()) || !Called.has(Builtin::WideOnly) ? Called.Feature.str() : "",
          Called.has(Builtin::VendorsOwn)};
}

} // namespace

std::vector<FeatureUse> FeatureFinder::usedBy(const FunctionDecl &Function) {
  if (const auto [Entry, New] = Known.try_emplace(&Function); !New)
    return Entry->second;
  std::vector<FeatureUse> Found;
  const auto IsNew = [&](const FeatureUse &Use) {
    return !Use.Feature.empty() && !std::ranges::count(Found, Use.Feature, &FeatureUse::Feature);
  };
  const auto Add = [&](const FeatureUse &Use, clang::SourceRange Where) {
    if (IsNew(Use))
      Found.push_back({Use.Feature, Use.VendorsOwn, Places.site(Where)});
  };
  if (isKernel(Function) &&
      Function.getASTContext().getLangOpts().getOpenCLCompatibleVersion() >= 200) {
    FirstKernel = FirstKernel ? FirstKernel : &Function;
    Add({"OpenCL C 2.0 or later"}, FirstKernel->getLocation());
  }
  for (const ParmVarDecl *Each : Function.parameters())
    Add({featureOf(Each->getType())}, Each->getSourceRange());
  forEachNode(Function.getBody(), [&](const Stmt *Next) {
    if (const auto *Call = dyn_cast<CallExpr>(Next); Call && Call->getDirectCallee()) {
      if (const FunctionDecl *Helper = Call->getDirectCallee()->getDefinition())
        llvm::copy_if(usedBy(*Helper), std::back_inserter(Found), IsNew);
      else if (Call->getDirectCallee()->getIdentifier())
        Add(featureOf(*Call, Call->getDirectCallee()->getName()), Call->getSourceRange());
    } else if (isa<AsmStmt>(Next)) {
      Add({"inline assembly", true}, Next->getBeginLoc());
    } else if (isa<ExplicitCastExpr, DeclRefExpr, ArraySubscriptExpr, MemberExpr>(Next)) {
      if (const char *Feature = featureOf(cast<Expr>(Next)->getType()); *Feature)
        Add({Feature}, Next->getSourceRange());
    }
  });
  return Known[&Function] = Found;
}

} // namespace kernlint
