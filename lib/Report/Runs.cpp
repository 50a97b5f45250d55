// How `confirm` ran each kernel, and what it measured.
#include "Printers.h"

#include "kernlint/Core/Words.h"
#include "kernlint/Report/Terminal.h"

#include <fmt/format.h>

namespace kernlint {
namespace {

std::string runOf(const KernelSummary &Kernel, const RunSummary &Ran) {
  Table Rows;
  if (!Ran.Device.empty())
    Rows.add({"device", Ran.Device});
  Rows.add({"launch", launchOf(Kernel)});
  if (!Ran.Arguments.empty())
    Rows.add({"arguments", fmt::to_string(fmt::join(Ran.Arguments, ", "))});
  if (Ran.TracedGroups)
    Rows.add({"traced", counted(static_cast<double>(Ran.TracedGroups), "group")});
  if (const std::optional<Timing> &Time = Ran.Time)
    Rows.add(
        {"time", fmt::format("{} ({} to {} in {} launches); {} estimated on {}",
                             duration(Time->Median), duration(Time->Least), duration(Time->Most),
                             Time->Launches, estimatedTime(Kernel), Kernel.Target)});
  if (!Ran.Problem.empty())
    Rows.add({"problem", Ran.Problem});
  return Rows.render("  ");
}

std::string measurements(const KernelSummary &Kernel) {
  Table Rows("r");
  Rows.add({"line", "access", "kind", "predicted", "measured transactions (ideal)"});
  for (const AccessSummary &Each : Kernel.Accesses)
    if (Each.Measured)
      Rows.add({lineOf(Each.Range, Kernel), shortened(Each.Text, 40),
                fmt::format("{} {}", toString(Each.Memory), toString(Each.Kind)),
                perRequest(Each.Predicted), perRequest(Each.Measured)});
  return Rows.asSection();
}

} // namespace

std::string printRuns(const RunResult &Run) {
  std::string Out;
  for (const FileResult &File : Run.Files)
    for (const KernelSummary &Kernel : File.Kernels)
      if (Kernel.Ran)
        Out += fmt::format("{}\n{}{}\n", headingOf(Kernel), runOf(Kernel, *Kernel.Ran),
                           measurements(Kernel));
  return Out;
}

} // namespace kernlint
