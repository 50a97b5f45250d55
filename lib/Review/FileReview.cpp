#include "BuildReview.h"
#include "Withhold.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Host/Strings.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/ConvertUTF.h"

#include <algorithm>

namespace kernlint {
namespace {

void addErrors(FileResult &Result, const Program &Compiled, const Variant &Built) {
  Result.Status = FileStatus::Failed;
  Result.Reason = "it does not compile";
  for (const CompilerMessage &Each : Compiled.errors()) {
    Result.Findings.push_back(asFinding(Each, Compiled.lineAt(Each.Range)));
    Result.Errors.push_back(Each.Range);
    if (!Built.Name.empty())
      Result.Findings.back().note("in variant " + Built.Name);
  }
}

/// A kernel's targets go side by side.
void groupByKernel(std::span<KernelSummary> Summaries) {
  std::map<std::pair<std::string, std::string>, size_t> Order;
  for (const KernelSummary &Each : Summaries)
    Order.try_emplace({Each.Name, Each.Case}, Order.size());
  std::ranges::stable_sort(
      Summaries, {}, [&](const KernelSummary &Each) { return Order[{Each.Name, Each.Case}]; });
}

void settleStatus(FileResult &Result) {
  const auto IsDeclared = [&](const std::string &Name) {
    return std::ranges::count(Result.Declared, Name, &Signature::Name) > 0;
  };
  std::erase_if(Result.CompiledOut, IsDeclared);
  if (Result.Declared.empty())
    Result.Guesses.clear();
  if (Result.Status == FileStatus::Failed)
    return;
  if (Result.Declared.empty()) {
    Result.Status = FileStatus::Skipped;
    Result.Reason = !Result.Reason.empty()        ? Result.Reason
                    : !Result.Unfinished.empty()  ? "its kernels are put together as the host runs"
                    : !Result.CompiledOut.empty() ? "its kernels are compiled out by an #if"
                                                  : "it holds no kernel";
  } else if (!Result.Guesses.empty()) {
    std::vector<std::string> Parts;
    std::ranges::transform(Result.Guesses, std::back_inserter(Parts), &Guess::What);
    Result.Status = FileStatus::Assumed;
    Result.Reason = "guessed that " + listed(Parts);
  }
}

} // namespace

FileReview::FileReview(Engine &Analyser, const SourceFile &File, const LintOptions &Options,
                       bool Named)
    : Analyser(Analyser), Options(Options), Named(Named),
      Programs(File.Stretches.empty() ? programsIn(File) : std::vector{File}),
      Variants(Options.Variants.empty() ? std::vector<Variant>(1) : Options.Variants),
      Shared{{.Path = File.Path}, Checkout(File)} {
  if (!File.Stretches.empty() || Programs.empty() || Programs.front().Stretches.empty())
    return;
  std::vector<std::string> Originals;
  std::erase_if(Programs, [&](const SourceFile &Each) {
    const std::optional<std::string> Original = Shared.Project.originalOf(Each);
    if (Original)
      Originals.push_back(fmt::format("'{}'", *Original));
    return Original.has_value();
  });
  if (Programs.empty())
    Result.Reason = "it is a copy of " + listed(Originals);
}

FileReview::~FileReview() = default;

std::vector<JudgedKernel> *FileReview::next() {
  if (Current) {
    Done = std::move(Current);
    Done->conclude();
    // Variants and recordings say which builds there are.
    if (Options.Recover && Options.Variants.empty())
      Done->reviewArms();
  }
  const size_t Targets = Options.Targets.size();
  for (;; ++Started) {
    if (Started % Targets == 0)
      groupByKernel(
          std::span(Result.Kernels).subspan(std::exchange(FirstSummary, Result.Kernels.size())));
    if (Started == Programs.size() * Variants.size() * Targets)
      return nullptr;
    Done.reset();
    const SourceFile &File = Programs[Started / Targets / Variants.size()];
    const Variant &Built = Variants[Started / Targets % Variants.size()];
    const Profile &Target = Options.Targets[Started % Targets];
    const bool Wanted = Named || seemsToDefineKernel(File.Text);
    BuildOptions Given = Options.Build;
    Given.append(Built.Build);
    const Build Of({File, forTarget(Given, Target), Target, Options.Recover && Wanted});
    const std::shared_ptr<const Program> Compiled = Analyser.compile(Of);
    addEachOnce(Result.Includes, Compiled->includes());
    const bool Compiles = Compiled->errors().empty();
    if (!Compiles && File.IsTemplate)
      addEachOnce(Result.Unfinished, kernelsNamedIn(File.Text));
    else if (!Compiles &&
             (Wanted || llvm::hasUTF16ByteOrderMark({File.Text.data(), File.Text.size()})))
      addErrors(Result, *Compiled, Built);
    if (Compiles || (!File.IsTemplate && !Compiled->kernels().empty())) {
      ++Started;
      Current = std::make_unique<BuildReview>(Analyser, Of, Built, Options, Shared);
      return &Current->Kernels;
    }
  }
}

const Build &FileReview::build() const { return Current->build(); }

FileResult FileReview::finish() && {
  while (next())
    continue;
  for (const Rule &Each : allRules())
    if (std::ranges::none_of(Options.Targets, [&](const Profile &Target) {
          return Options.Rules.runs(Each, Target);
        }))
      Result.Unjudged.emplace_back(Each.Id);
  settleStatus(Result);
  addEachOnce(Result.Limits, describe(std::move(Shared.Shortfalls), Result.Path));
  for (const std::string &Name : Result.Unfinished)
    Result.Limits.push_back(
        fmt::format("'{}' was not analysed, since the host finishes its text as it runs", Name));
  withholdOutsideText(Result, Programs, Options);
  return std::move(Result);
}

FileResult reviewFile(const SourceFile &File, const LintOptions &Options, bool Named) {
  Engine Analyser;
  return FileReview(Analyser, File, Options, Named).finish();
}

} // namespace kernlint
