#include "kernlint/Engine/Request.h"

#include "llvm/ADT/Hashing.h"

namespace kernlint {
namespace {

llvm::hash_code hashOfAll(const auto &Items) {
  return llvm::hash_combine_range(Items.begin(), Items.end());
}

} // namespace

BuildOptions forTarget(BuildOptions Given, const Profile &Target) {
  Given.TargetMacros = Target.definedMacros();
  Given.TargetLacks = Target.absentMacros();
  return Given;
}

Build::Build(Parts Given) : Shared(std::make_shared<Parts>(std::move(Given))) {
  const auto &[File, Options, Target, Recover] = *Shared;
  Hash = llvm::hash_combine(File.Path, File.Text, hashOfAll(Options.Macros),
                            hashOfAll(Options.Preludes), Options.Standard, Options.Preamble,
                            Target.Name, Recover);
}

} // namespace kernlint
