#include "SubGroupSize.h"

#include "kernlint/Core/Launch.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/ParsedAttr.h"

namespace kernlint {
namespace {

/// Clang does not know Qualcomm's attribute, so it is kept as Intel's.
struct QualcommAttribute : clang::ParsedAttrInfo {
  QualcommAttribute() {
    static constexpr Spelling Names[] = {{clang::ParsedAttr::AS_GNU, "qcom_reqd_sub_group_size"}};
    Spellings = Names;
    NumArgs = 1;
  }

  AttrHandling handleDeclAttribute(clang::Sema &, clang::Decl *Target,
                                   const clang::ParsedAttr &Written) const override {
    const auto *Mode =
        Written.isArgExpr(0)
            ? llvm::dyn_cast<clang::StringLiteral>(Written.getArgAsExpr(0)->IgnoreParenImpCasts())
            : nullptr;
    if (!Mode || (Mode->getBytes() != "half" && Mode->getBytes() != "full"))
      return AttributeNotApplied;
    // The widths of the Adreno 600 series and later.
    Target->addAttr(clang::OpenCLIntelReqdSubGroupSizeAttr::CreateImplicit(
        Target->getASTContext(), Mode->getBytes() == "half" ? 64 : 128, Written.getRange()));
    return AttributeApplied;
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): it only links a node into a list.
const clang::ParsedAttrInfoRegistry::Add<QualcommAttribute> Registered("qualcomm", "");

} // namespace

std::optional<unsigned> requiredSubGroup(const clang::FunctionDecl &Kernel) {
  const auto *Found = Kernel.getAttr<clang::OpenCLIntelReqdSubGroupSizeAttr>();
  return Found && Found->getSubGroupSize() <= WidestSubGroup
             ? std::optional(Found->getSubGroupSize())
             : std::nullopt;
}

} // namespace kernlint
