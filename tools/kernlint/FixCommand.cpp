#include "Commands.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Streams.h"

#include <algorithm>
#include <filesystem>

namespace kernlint {
namespace {

/// Whatever else is printed may be a patch, a file or JSON, so this goes to standard error.
void tell(const FixedFile &File, bool Applied) {
  for (const TriedFix &Each : File.Tried) {
    std::vector<std::string> Lines = {fmt::format("{} {}: {} [{}]",
                                                  !Each.Kept ? "dropped"
                                                  : Applied  ? "fixed"
                                                             : "would fix",
                                                  Each.Where, Each.Title, Each.Rule)};
    if (!Each.Outcome.empty())
      Lines.push_back("  " + Each.Outcome);
    if (Each.Kept && !Each.Caution.empty())
      Lines.push_back("  caution: " + Each.Caution);
    for (const std::string &Line : Lines)
      std::fputs((inert(Line) + '\n').c_str(), stderr);
  }
}

void save(FixedFile &File) {
  try {
    if (readFile(File.Left.Path) != File.Before)
      throw Error("it changed while it was being fixed, and is left alone");
    editFile(File.Left.Path, File.After);
  } catch (const Error &Failure) {
    File = {.Left = {File.Left.Path, FileStatus::Failed, Failure.what()}};
  }
}

/// Fixes the files, and leaves what is to be printed in place of the results in `Printed`.
ExitStatus fixFiles(Invocation &Wanted, bool Piped, std::string &Printed) {
  if (Wanted.Run.Paths.empty() || (Piped && Wanted.Run.Paths.size() > 1))
    throw Error("'fix' needs the files to edit, or standard input alone");
  if (Wanted.Fixing.Verify)
    takeDevice(Wanted);
  const Agenda Planned = planRun(Wanted.Run, Wanted.Lint);
  std::vector<FixedFile> Files = fixAll(Planned, Wanted.Run, Wanted.Fixing, Wanted.Runs);
  std::vector<FileResult> Left;
  std::ranges::transform(Files, std::back_inserter(Left), &FixedFile::Left);
  checkNames(Left, Wanted.Lint);

  for (size_t I = 0; I < Files.size(); ++I) {
    FixedFile &File = Files[I];
    if (!Planned.Inside.holds(File.Left.Path)) {
      complain(File.Left.Path + ": it leads outside the checkout, and is left alone");
      File.After = File.Before;
    }
    if (Wanted.Diff)
      Printed += unifiedDiff(
          std::filesystem::path(realPath(File.Left.Path)).lexically_proximate(realPath(".")),
          File.Before, File.After);
    else if (Piped && File.After != File.Before)
      Printed = File.After;
    else if (File.After != File.Before)
      save(File);
    tell(File, !Wanted.Diff);
    Left[I] = std::move(File.Left);
  }
  if (!Wanted.Diff && !Piped)
    return conclude(collect(std::move(Left), Planned.Targets), Wanted);
  const ExitStatus Status = statusOf(collect(std::move(Left), Planned.Targets), Wanted);
  return Status == Clean && Wanted.Diff && !Printed.empty() ? Findings : Status;
}

} // namespace

// An editor replaces its buffer with what `fix -` prints, so the text goes back whatever happens.
ExitStatus runFix(Invocation Wanted) {
  const bool Piped = std::ranges::count(Wanted.Run.Paths, "-");
  const bool Filters = Piped && !Wanted.Diff;
  std::string Printed;
  if (Filters)
    Wanted.Lint.Build.Unsaved[realPath(Wanted.Run.StdinName)] = Printed =
        readStandardInput(UINT64_MAX);
  ExitStatus Status = Failure;
  try {
    Status = fixFiles(Wanted, Piped, Printed);
  } catch (const std::exception &Stopped) {
    if (!Filters)
      throw;
    complain(Stopped.what());
  }
  if (Piped || Wanted.Diff)
    deliver(Printed, Wanted);
  return Status;
}

void returnPipedInput(const std::vector<std::string> &Words) {
  if (!Words.empty() && Words.front() == "fix" && std::ranges::count(Words, "-") &&
      !std::ranges::count(Words, "--diff") && !inputIsTerminal())
    print(readStandardInput(UINT64_MAX));
}

} // namespace kernlint
