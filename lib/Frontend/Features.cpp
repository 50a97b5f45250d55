#include "Features.h"

#include "kernlint/Frontend/Locator.h"
#include "kernlint/Frontend/Nodes.h"

#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/StringSwitch.h"

#include <algorithm>

namespace kernlint {
namespace {

using namespace clang;

/// A pointer to half is in the core language, for vload_half.
const char *featureOf(QualType Type, bool BehindPointer = false) {
  if (Type->isPointerType() || Type->isArrayType())
    return featureOf(QualType(Type->getPointeeOrArrayElementType(), 0), Type->isPointerType());
  if (const auto *Vector = Type->getAs<VectorType>())
    return featureOf(Vector->getElementType());
  return Type->isSpecificBuiltinType(BuiltinType::Double) ? "double"
         : Type->isHalfType() && !BehindPointer           ? "half"
                                                          : "";
}

FeatureUse featureOf(const CallExpr &Call, StringRef Name) {
  const bool Wide = Call.getType()->isSpecificBuiltinType(BuiltinType::Long) ||
                    Call.getType()->isSpecificBuiltinType(BuiltinType::ULong);
  return llvm::StringSwitch<FeatureUse>(Name)
      .StartsWith("amd_", {"cl_amd_media_ops", true})
      .StartsWith("amdgcn_", {"__AMDGCN__", true})
      .StartsWith("intel_sub_group_", {"cl_intel_subgroups", true})
      .StartsWith("arm_dot", {"cl_arm_integer_dot_product_int8", true})
      .StartsWith("qcom_", {"cl_qcom_dot_product8", true})
      .StartsWith("sub_group_qcom_", {"cl_qcom_subgroup_shuffle", true})
      .StartsWith("sub_group_", {"sub-groups"})
      .StartsWith("get_sub_group_", {"sub-groups"})
      .Case("work_group_barrier", {})
      .StartsWith("work_group_", {"collectives"})
      .StartsWith("atom_", {Wide ? "64-bit atomics" : ""})
      .Default({});
}

} // namespace

std::vector<FeatureUse> FeatureFinder::usedBy(const FunctionDecl &Function) {
  if (const auto [Entry, New] = Known.try_emplace(&Function); !New || !Matter)
    return Entry->second;
  std::vector<FeatureUse> Found;
  const auto IsNew = [&](const FeatureUse &Use) {
    return !Use.Feature.empty() && !std::ranges::count(Found, Use.Feature, &FeatureUse::Feature);
  };
  const auto Add = [&](const FeatureUse &Use, clang::SourceRange Where) {
    if (IsNew(Use))
      Found.push_back({Use.Feature, Use.VendorsOwn, Places.site(Where)});
  };
  for (const ParmVarDecl *Each : Function.parameters())
    Add({featureOf(Each->getType())}, Each->getSourceRange());
  for (const Stmt *Next : nodesIn<Stmt>(Function.getBody())) {
    if (const auto *Call = dyn_cast<CallExpr>(Next); Call && Call->getDirectCallee()) {
      if (const FunctionDecl *Helper = Call->getDirectCallee()->getDefinition())
        llvm::copy_if(usedBy(*Helper), std::back_inserter(Found), IsNew);
      else if (Call->getDirectCallee()->getIdentifier())
        Add(featureOf(*Call, Call->getDirectCallee()->getName()), Call->getSourceRange());
    } else if (isa<AsmStmt>(Next)) {
      Add({"inline assembly", true}, Next->getBeginLoc());
    } else if (isa<ExplicitCastExpr, DeclRefExpr, ArraySubscriptExpr, MemberExpr>(Next)) {
      Add({featureOf(cast<Expr>(Next)->getType())}, Next->getSourceRange());
    }
  }
  return Known[&Function] = Found;
}

} // namespace kernlint
