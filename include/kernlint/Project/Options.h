// What the command line and the configuration ask for.
#pragma once

#include "kernlint/Core/Finding.h"
#include "kernlint/Frontend/BuildOptions.h"
#include "kernlint/Project/Selection.h"
#include "kernlint/Record/Recording.h"
#include "kernlint/System/Boundary.h"
#include "kernlint/System/Worker.h"

namespace kernlint {

/// One of several ways in which a file is built.
struct Variant {
  std::string Name;
  BuildOptions Build;
  std::vector<RecordedLaunch> Recorded;
};

struct StatedLaunch {
  /// A name, or a pattern with *.
  std::string Kernel;
  LaunchOptions Launch;
  /// "file:line", for messages.
  std::string Origin;
  /// The only variant that it is for, if it names one.
  std::string Variant;
  /// It was drawn from a recording, so the kernel may have lost some of its arguments since.
  bool Recorded = false;
};

struct LintOptions {
  BuildOptions Build;
  /// It overrides what is recorded or stated.
  LaunchOptions Launch;
  /// With none, the configuration decides.
  std::vector<Profile> Targets;
  /// Empty for every kernel.
  std::vector<std::string> Kernels;
  Selection Rules;
  /// Work out each kernel's estimates as well as its findings.
  bool Summarize = false;
  /// With those, look for the best local size and the next steps.
  bool Advise = false;
  /// Sample less, for an estimate that is only compared with many others.
  bool Brief = false;
  /// An installed compiler to ask for registers, if the user named one.
  VendorCompiler Compiler;
  /// A stage of the analysis to print on standard error.
  std::string Dump;
  /// Guess what a file lacks.
  bool Recover = true;
  /// Turn findings' plans into edits.
  bool OfferFixes = false;
  /// Notes will only be counted, so they need none.
  bool HidesNotes = false;
  /// Say what each line of a summarized kernel costs.
  bool Itemize = false;
  bool KeepSources = false;
  /// Leave out the kernels that have no recorded launch.
  bool OnlyRecorded = false;
  std::vector<Variant> Variants;
  std::vector<StatedLaunch> Launches;
  /// The contents that recorded launches refer to.
  Snapshots Parts;
  std::map<std::string, Severity> Severities;
  /// By kernel: what fixes have done to its launch, in order.
  std::multimap<std::string, LaunchChange> Relaunched;
  /// Text from files outside it is kept out of the results. With none, any file is quoted.
  std::optional<Boundary> Quotable;
};

/// The files that may configure their folder. The first that does holds.
inline constexpr std::array ConfigNames = {".kernlint.toml", "pyproject.toml"};

struct RunOptions {
  /// Files and folders; "-" is standard input.
  std::vector<std::string> Paths;
  std::string StdinName = "<stdin>";
  unsigned Jobs = 1;
  WorkerLimits Limits;
  /// Use no configuration and no cache; or this configuration for every file.
  bool Isolated = false;
  std::string Config;
  /// Where results are kept between runs; empty for nowhere.
  std::string CacheFolder;
  /// Excludes hold for files that are named, too.
  bool ForceExclude = false;
  /// Also lint the files below the working folder that include a named one.
  bool Includers = false;
  /// The path of a recording.
  std::string Launches;
  /// The editor that started the server; 0 if none is named.
  int ClientProcess = 0;
};

} // namespace kernlint
