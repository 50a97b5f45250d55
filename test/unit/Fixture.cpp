#include "Fixture.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Review/FileReview.h"

namespace kernlint {

KernelSummary analyse(const std::string &Body, const std::string &Helpers) {
  const LintOptions Options{.Build = {.Standard = "CL2.0"},
                            .Launch = {.Global = Extent{{512, 1, 1}},
                                       .Local = Extent{{64, 1, 1}},
                                       .Arguments = {{"n", "100"}}},
                            .Targets = {loadProfile("nvidia-h100")},
                            .Summarize = true};
  const FileResult Result = reviewFile(
      {"test.cl",
       Helpers +
           "\nkernel void k(global float *a, global int *index, local float *tile, int n) {\n"
           "int gid = get_global_id(0), lid = get_local_id(0);\n" +
           Body + ";\n}"},
      Options);
  if (Result.Kernels.empty())
    throw Error("{}: {}", Body, Result.Findings.at(0).Message);
  return Result.Kernels.front();
}

AccessSummary accessIn(const std::string &Body, const std::string &Helpers) {
  std::vector<AccessSummary> Accesses = analyse(Body, Helpers).Accesses;
  std::erase_if(Accesses, [](const AccessSummary &Each) { return Each.Text.starts_with("index"); });
  if (Accesses.size() != 1)
    throw Error("{} has {} accesses", Body, Accesses.size());
  return Accesses.front();
}

} // namespace kernlint
