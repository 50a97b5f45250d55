#include "Commands.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Lint/Lint.h"
#include "kernlint/Record/Parts.h"
#include "kernlint/Record/Record.h"

namespace kernlint {
namespace {

const char *whyEmpty(RecordedRun::Loader Found) {
  switch (Found) {
  case RecordedRun::Loader::RejectedIt:
    return "nothing was saved, since the program's OpenCL loader opened kernlint's layer and "
           "rejected it; with ocl-icd, OCL_ICD_DEBUG=7 says why";
  case RecordedRun::Loader::HasNoLayers:
    return "nothing was saved, since the OpenCL loader has no layer support or no platform; "
           "ocl-icd has layers from version 2.3.0";
  default:
    return "the program launched no kernel through an OpenCL loader with layers, so nothing was "
           "saved";
  }
}

void tellOfContents(const JournalTotals &Totals, const std::string &Path) {
  complain(Totals.ContentBytes
               ? fmt::format("kept {} of the program's data in {}",
                             byteSize(static_cast<double>(Totals.ContentBytes)), partsFolder(Path))
           : Totals.OverLimit || Totals.Unread
               ? "kept none of the program's data"
               : "no buffer decides an address or a path, so no contents were kept");
  if (Totals.OverLimit)
    complain(fmt::format("left out {} past the limit of {}; --contents-limit allows more",
                         counted(static_cast<double>(Totals.OverLimit), "buffer"),
                         byteSize(static_cast<double>(Totals.ContentLimit))));
  if (Totals.Unread)
    complain(fmt::format("contents could not be had {}: a kernel could not be analysed, its data "
                         "could not be read, or the program had a user event open",
                         counted(static_cast<double>(Totals.Unread), "time")));
}

} // namespace

int runRecord(const Invocation &Wanted) {
  if (Wanted.Output.empty())
    throw Error("--output needs a file name");
  requireOutput(Wanted);
  const RecordedRun Run = record({Wanted.Program, Wanted.Output,
                                  Wanted.KeepContents ? uint64_t{Wanted.ContentMegabytes} << 20 : 0,
                                  findSteering, [] { listDevices(); }});
  if (Run.Seen.Programs.empty()) {
    complain(whyEmpty(Run.Found));
    return Run.Status                                       ? Run.Status
           : Run.Found == RecordedRun::Loader::TookTheLayer ? Clean
                                                            : Failure;
  }
  complain(fmt::format(
      "recorded {} of {} in {}", counted(static_cast<double>(Run.Launches), "launch"),
      counted(static_cast<double>(Run.Seen.Programs.size()), "program"), Wanted.Output));
  if (Wanted.KeepContents)
    tellOfContents(Run.Totals, Wanted.Output);
  if (const std::vector<std::string> Unseen = Run.Seen.withoutSource(); !Unseen.empty())
    complain(fmt::format(
        "no source passed by for {}; empty the program's cache of binaries, and record again",
        listed(Unseen)));
  if (Run.Totals.Lost)
    complain(fmt::format("{} could not be recorded",
                         counted(static_cast<double>(Run.Totals.Lost), "launch")));
  return Run.Status;
}

} // namespace kernlint
