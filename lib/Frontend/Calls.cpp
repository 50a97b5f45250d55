#include "kernlint/Frontend/Calls.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/ValueMap.h"

namespace kernlint {
namespace {

using Kind = Builtin::Kind;
using llvm::StringRef;

bool firstParameterIsSigned(StringRef Parameters) {
  if (Parameters.consume_front("Dv"))
    Parameters = Parameters.split('_').second;
  return !Parameters.empty() && StringRef("casil").contains(Parameters.front());
}

Builtin meaningOf(const llvm::Function &Callee) {
  StringRef Name = Callee.getName();
  size_t Length = 0;
  if (Callee.isIntrinsic())
    Length = (Name = Name.drop_front(strlen("llvm."))).find('.');
  // The author's own functions are not overloaded, and so are never a built-in's namesake.
  else if (!Name.consume_front("_Z") || Name.consumeInteger(10, Length))
    return Name.starts_with("__") || builtinNamed(Name).has(Builtin::Prints)
               ? builtinNamed(Name)
               : Builtin{.Name = Name};
  Builtin Result = builtinNamed(Name.take_front(Length));
  Result.Signed = firstParameterIsSigned(Name.substr(Length));
  // The table has every built-in with an effect, so any other that could have one is the author's.
  const bool MayHaveEffect =
      Callee.getReturnType()->isVoidTy() ||
      llvm::any_of(Callee.args(), [](const auto &Each) { return Each.getType()->isPointerTy(); });
  if (Result.Is == Kind::Unknown && (Callee.isIntrinsic() || !MayHaveEffect))
    Result.Is = Kind::Pure;
  return Result;
}

struct UntilDeleted : llvm::ValueMapConfig<const llvm::Function *> {
  static constexpr bool FollowRAUW = false;
};

} // namespace

Builtin classify(const llvm::Value &Subject) {
  const auto *Call = llvm::dyn_cast<llvm::CallBase>(&Subject);
  const llvm::Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee)
    return {};
  if (!Callee->isDeclaration())
    return {.Is = Kind::Helper, .Name = Callee->getName()};
  // Every stage asks about every call, and reading a name takes two look-ups.
  static llvm::ValueMap<const llvm::Function *, Builtin, UntilDeleted> Known;
  const auto Found = Known.find(Callee);
  return Found != Known.end() ? Found->second : Known[Callee] = meaningOf(*Callee);
}

} // namespace kernlint
