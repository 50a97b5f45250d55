// A name that matches nothing is a slip, which would otherwise pass for a clean result.
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Review/Collect.h"

#include <algorithm>

namespace kernlint {

void checkNames(const std::vector<FileResult> &Files, const LintOptions &Options) {
  std::vector<std::string> Kernels;
  std::vector<std::string> Scalars;
  std::vector<std::string> Pointers;
  std::vector<std::string> Images;
  for (const FileResult &File : Files) {
    if (File.Status == FileStatus::Failed)
      return;
    for (const Signature &Each : File.Declared) {
      Kernels.push_back(Each.Name);
      if (Each.Analyzed) {
        Scalars.insert(Scalars.end(), Each.Scalars.begin(), Each.Scalars.end());
        Pointers.insert(Pointers.end(), Each.Pointers.begin(), Each.Pointers.end());
        Images.insert(Images.end(), Each.Images.begin(), Each.Images.end());
      }
    }
  }
  const auto Require = [](const std::string &Name, const std::vector<std::string> &Known,
                          const char *Complaint) {
    if (!std::ranges::count(Known, Name))
      throw Error("{} {}{}", Complaint, inQuotes(Name), suggestion(Name, Known));
  };
  for (const std::string &Name : Options.Kernels)
    Require(Name, Kernels, "--kernel: there is no kernel");
  for (const auto &Entry : Options.Launch.Arguments)
    Require(Entry.first, Scalars, "--arg: no kernel has a scalar argument");
  for (const auto &Entry : Options.Launch.Images)
    Require(Entry.first, Images, "--image: no kernel has an image argument");
  for (const std::string &Name : Options.Launch.sizedBuffers())
    Require(Name, Pointers, "--buffer: no kernel has a pointer argument");
  Pointers.insert(Pointers.end(), Images.begin(), Images.end());
  for (const auto &Entry : Options.Launch.Contents)
    Require(Entry.first, Pointers, "--buffer: no kernel has a pointer or image argument");
}

} // namespace kernlint
