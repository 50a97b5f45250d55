// The second look at a kernel: the same scenario and defects, with a compiler's costs.
#include "Prepared.h"

#include "kernlint/Amdgpu/Amdgpu.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Lanes/Guess.h"

namespace kernlint {

struct Compilation {
  StaticCosts Costs;
  std::vector<std::string> Fallbacks;
  /// Set if the compiler chose another width than the target's usual one.
  std::shared_ptr<const Prepared> Narrowed;
};

namespace {

void askVendor(Compilation &Result, const AnalysedKernel &Subject, const VendorCompiler &Vendor,
               std::string_view Name) {
  try {
    const BuildOptions &Options = Subject.Source->options();
    if (Options.FakesFunctions)
      throw Error("some of its functions are missing");
    const CompiledKernel &Told = Result.Costs.FromVendor.emplace(
        Vendor(Subject.Asked.Of->File, Options, Subject.Asked.Kernel, Subject.target()));
    if (Told.ScratchBytes == Told.SpillBytes.value_or(0))
      Result.Costs.leaveArraysInRegisters(Subject.Stages->Model.Sites);
  } catch (const Error &Failure) {
    Result.Fallbacks.push_back(fmt::format("{} failed on '{}', so its registers are estimated: {}",
                                           Name, Subject.Asked.Kernel, Failure.what()));
  }
}

/// Sub-groups that a kernel can see keep the width that it was analysed with.
unsigned widthOf(const KernelModel &Model, const StaticCosts &Costs) {
  const Profile &Target = Model.Target;
  if (Model.Subject.Declared.RequiredSubGroup || usesSubGroups(Model))
    return Target.Lanes;
  const unsigned Told = Costs.FromVendor ? Costs.FromVendor->Lanes.value_or(0) : 0;
  if (Told <= MaxLanes && llvm::is_contained(Target.SubGroupSizes, Told))
    return Told;
  return chooseLanes({.GroupSize = groupSizeCompiledFor(Model, Target),
                      .Blocks = Costs.Blocks,
                      .WordsInFlight = Costs.WordsInFlight},
                     Target);
}

Compilation compile(const AnalysedKernel &Subject, const VendorCompiler &Named) {
  const KernelModel &Model = Subject.Stages->Model;
  Compilation Result;
  try {
    Result.Costs = compileCosts(Model, Model.Target);
  } catch (const Error &Failure) {
    Result.Costs = Subject.Stages->Draft;
    Result.Fallbacks.push_back(
        fmt::format("'{}' is priced as it is written: {}", Subject.Asked.Kernel, Failure.what()));
  }
  if (Named)
    askVendor(Result, Subject, Named, "--compiler");
  if (!Result.Costs.FromVendor && isAmdgpu(Model.Target))
    askVendor(Result, Subject, compileForAmdgpu, "AMD's compiler");
  Profile Narrower = Model.Target;
  Narrower.Lanes = widthOf(Model, Result.Costs);
  if (Narrower.Lanes != Model.Target.Lanes)
    Result.Narrowed = std::make_shared<Prepared>(Model.Subject, Model.Sources, Narrower);
  return Result;
}

} // namespace

AnalysedKernel AnalysedKernel::compiled(const VendorCompiler &Named) const {
  if (Costs.get() != &Stages->Draft)
    return *this;
  if (!Stages->Built)
    Stages->Built = std::make_shared<Compilation>(compile(*this, Named));
  const Compilation &Built = *Stages->Built;
  AnalysedKernel Result = *this;
  Result.Costs = {Stages->Built, &Built.Costs};
  Result.Fallbacks = Built.Fallbacks;
  if (Built.Narrowed) {
    Result.Stages = Built.Narrowed;
    Result.Sampled =
        std::make_shared<const Sample>(Built.Narrowed->Model, Sampled->Setting, Asked.Brief);
  }
  static_cast<Measurements &>(Result.Facts) = measure(
      {Result.Stages->Model, Asked.Launch, Result.Sampled->Setting, Result.Sampled->Counted},
      Built.Costs);
  Result.Time = estimate(Result.Facts.Work, Result.target());
  return Result;
}

} // namespace kernlint
