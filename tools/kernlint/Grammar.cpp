#include "Grammar.h"

namespace kernlint {
namespace {

using Command = Invocation::Command;
using OptionSet = void (*)(CLI::App &, Invocation &, Typed &);

CLI::Option *addText(CLI::App &To, const char *Flag, auto &Value, const char *Type,
                     const char *Help) {
  return To.add_option(Flag, Value, Help)->type_name(Type);
}

CLI::Option *addRepeated(CLI::App &To, const char *Flag, Typed::Names &Values, const char *Type,
                         const char *Help) {
  return addText(To, Flag, Values, Type, Help)->allow_extra_args(false)->take_all();
}

void addPositive(CLI::App &To, const char *Flag, unsigned &Value, const char *Type,
                 const char *Help) {
  addText(To, Flag, Value, Type, Help)->check(CLI::Range(1, 1'000'000).description(""));
}

void addAnalysisOptions(CLI::App &To, Invocation &Wanted, Typed &Given) {
  To.option_defaults()->group(
      "Building (also -D, -U, -I, -include and -cl-*, as for clBuildProgram)");
  To.add_option("--build-options", "A whole option string")->type_name("TEXT")->expected(1);
  To.add_flag_callback(
      "--no-recover", [&] { Wanted.Lint.Recover = false; }, "Guess nothing that a file lacks");
  addText(To, "--config", Wanted.Run.Config, "FILE", "Use this configuration for every file");
  To.add_flag("--isolated", Wanted.Run.Isolated, "Use no configuration and no cache");
  To.option_defaults()->group("Launch (inferred where left out)");
  addRepeated(To, "--target", Wanted.TargetNames, "NAME|FILE",
              "A device from 'kernlint targets', or a profile; repeat to compare");
  addText(To, "--compiler", Given.Compiler, "NAME",
          "Ask this for registers and spills: ocloc, or a device from 'kernlint devices'");
  addRepeated(To, "--kernel", Wanted.Lint.Kernels, "NAME", "Only this kernel");
  const auto AddLaunch = [&](const char *Flag, const char *Type, const char *Help) {
    addRepeated(To, Flag, Given.Launch[Flag], Type, Help);
  };
  AddLaunch("--global", "X[,Y[,Z]]",
            "The global size; C expressions over macros and arguments will do");
  AddLaunch("--local", "X[,Y[,Z]]", "The local size, likewise");
  AddLaunch("--offset", "X[,Y[,Z]]", "The global offset");
  AddLaunch("--sub-group", "WIDTH", "The width of sub-groups");
  AddLaunch("--arg", "NAME=VALUE", "A scalar argument, or a member such as view.pitch[1]");
  AddLaunch("--buffer", "NAME=COUNT",
            "The elements behind a pointer argument, or null; NAME=@FILE gives its contents");
  AddLaunch("--image", "NAME=WxH[:CHANNELS[:TYPE]]", "The size and format of an image argument");
  addText(To, "--launches", Wanted.Run.Launches, "FILE",
          "What 'kernlint record' saw; needs no path");
  To.option_defaults()->group("Findings");
  addRepeated(To, "--select", Given.Select, "RULES", "Only these rules or groups")->delimiter(',');
  addRepeated(To, "--ignore", Given.Ignore, "RULES", "Not these rules or groups")->delimiter(',');
  To.option_defaults()->group("Running");
  addPositive(To, "--time-limit", Wanted.Run.Limits.Seconds, "SECONDS",
              "Give a file up after this much processor time (default: 60)");
  addPositive(To, "--memory-limit", Wanted.Run.Limits.Megabytes, "MB",
              "Give a file up past this much (default: 1000)");
}

void addLintOptions(CLI::App &To, Invocation &Wanted, Typed &Given) {
  addText(To, "paths", Wanted.Run.Paths, "", "Files or folders; - is standard input")->take_all();
  addAnalysisOptions(To, Wanted, Given);
  addPositive(To, "-j,--jobs", Wanted.Run.Jobs, "N",
              "Files to analyse at once (default: all cores)");
  addText(To, "--dump", Wanted.Lint.Dump, "STAGE",
          "For developers: print a stage of the analysis on standard error");
  To.option_defaults()->group("Files");
  addText(To, "--stdin-filename", Wanted.Run.StdinName, "FILE",
          "The path that standard input stands for");
  To.add_flag("--force-exclude", Wanted.Run.ForceExclude, "Apply the excludes to named files too");
  To.add_flag("--includers", Wanted.Run.Includers, "Also lint the files that include a named one");
  To.option_defaults()->group("Findings");
  addText(To, "--fail-on", Given.FailOn, "LEVEL",
          "Exit with 1 from: note, warning (default), error, never");
  To.add_flag("--fail-on-limits", Wanted.FailOnLimits, "Exit with 1 if anything was not analysed");
  To.add_flag("--notes", Wanted.Style.Notes, "Show notes in full");
  addText(To, "--format", Given.Format, "FORMAT",
          "text (default), concise, json, sarif, github, gitlab or html");
  addText(To, "-o,--output", Wanted.Output, "FILE", "Write the results here");
  addText(To, "--color", Given.Colour, "WHEN", "auto (default), always or never");
}

void addBaselineOptions(CLI::App &To, Invocation &Wanted, Typed &Given) {
  To.option_defaults()->group("Gating");
  CLI::Option *Old =
      addText(To, "--baseline", Wanted.Baseline, "FILE", "Leave out the findings in this baseline");
  addText(To, "--write-baseline", Wanted.NewBaseline, "FILE", "Accept today's findings and costs")
      ->excludes(Old);
  addText(To, "--max-regression", Given.Regression, "PERCENT",
          "Fail if a kernel is this much dearer than in the baseline")
      ->needs(Old);
}

void addCacheOptions(CLI::App &To, Invocation &Wanted, Typed &Given) {
  To.option_defaults()->group("Running");
  addText(To, "--cache-dir", Wanted.Run.CacheFolder, "FOLDER",
          "Keep results below this (default: KERNLINT_CACHE_DIR, or ~/.cache)");
  To.add_flag("--no-cache", Given.NoCache, "Analyse every file afresh, and keep no result");
}

void addDeviceOptions(CLI::App &To, Invocation &Wanted) {
  To.option_defaults()->group("Device");
  addText(To, "--device", Wanted.Device, "DEVICE",
          "A number or part of a name from 'kernlint devices' (default: the first GPU)");
}

void addRunOptions(CLI::App &To, Invocation &Wanted, Typed &) {
  addDeviceOptions(To, Wanted);
  addPositive(To, "--timeout", Wanted.Runs.Seconds, "SECONDS",
              "Give a run up after this long (default: 10)");
}

void addConfirmOptions(CLI::App &To, Invocation &Wanted, Typed &) {
  To.add_flag("--all", Wanted.All, "Run every kernel");
}

void addFixOptions(CLI::App &To, Invocation &Wanted, Typed &) {
  To.add_flag("--unsafe", Wanted.Fixing.Unsafe,
              "Also fixes that involve the host, the rounding or an assumption");
  To.add_flag("--diff", Wanted.Diff, "Print a patch, and change no file");
  To.add_flag("--verify", Wanted.Fixing.Verify,
              "Run the old and the new kernel, and compare their results");
}

void addServerOptions(CLI::App &To, Invocation &Wanted, Typed &) {
  To.add_flag("--stdio")->description("Has no effect; some editors pass it");
  addText(To, "--clientProcessId", Wanted.Run.ClientProcess, "PID", "End when this process does");
}

void addContestOptions(CLI::App &To, Invocation &Wanted, Typed &Given, const char *Formats) {
  addText(To, "--format", Given.Format, "FORMAT", Formats);
  addText(To, "-o,--output", Wanted.Output, "FILE", "Write the results here");
  addAnalysisOptions(To, Wanted, Given);
  addPositive(To, "-j,--jobs", Wanted.Run.Jobs, "N",
              "Analyses to run at once (default: all cores)");
  addRunOptions(To, Wanted, Given);
}

void addCompareOptions(CLI::App &To, Invocation &Wanted, Typed &Given) {
  addText(To, "paths", Wanted.Run.Paths, "", "The old and the new: each a file, or REVISION:PATH")
      ->take_all();
  To.add_flag("--measure", Wanted.Measure, "Time both on a device, and compare their outputs");
  addText(To, "--max-regression", Given.Regression, "PERCENT",
          "Exit with 1 if a kernel is this much dearer");
  addContestOptions(To, Wanted, Given, "text (default), json or markdown");
}

void addTuneOptions(CLI::App &To, Invocation &Wanted, Typed &Given) {
  addText(To, "paths", Wanted.Run.Paths, "", "A kernel's file, or Kernel Tuner's T1 input")
      ->take_all();
  addRepeated(
      To, "--space", Given.Space, "NAME=VALUES",
      "A macro's values, as in TILE=8,16 or N=1..64*2; or local sizes, as in local=64,16x16");
  addRepeated(To, "--where", Given.Where, "EXPR",
              "Only configurations for which this is true, in C");
  addPositive(To, "--budget", Wanted.Search.Budget, "N",
              "Analyse at most this many configurations (default: 1000)");
  addText(To, "--seed", Wanted.Search.Seed, "N", "Picks the sample of a larger space (default: 1)");
  addPositive(To, "--measure", Wanted.Search.Measure, "N",
              "Time the best N on a device, and check that their outputs agree");
  addContestOptions(To, Wanted, Given, "text (default), json, or Kernel Tuner's t4");
}

} // namespace

void defineGrammar(CLI::App &Tool, const Typed::Names &Words, Invocation &Wanted, Typed &Given) {
  Tool.name("kernlint")
      ->description("Finds faults in OpenCL C kernels and estimates what they cost, with no GPU.");
  Tool.set_version_flag("--version", "kernlint " KERNLINT_VERSION);
  Tool.footer("'kernlint PATH...' is short for 'kernlint check PATH...'; 'kernlint check --help' "
              "lists its options.\n"
              "Exit status: 0 clean, 1 findings, 2 the job could not be done.");
  Tool.allow_extras()->require_subcommand(0, 1)->option_defaults()->take_last();
  const auto Add = [&](const char *Name, Command Meant, const char *Help) -> CLI::App & {
    return *Tool.add_subcommand(Name, Help)->callback([&Wanted, Meant] { Wanted.Wanted = Meant; });
  };
  // These have hundreds of options between them, which would take a twentieth of a short run.
  const auto AddLarge = [&](const char *Name, Command Meant, const char *Help,
                            std::initializer_list<OptionSet> Sets) {
    CLI::App &Added = Add(Name, Meant, Help);
    if (Meant == Command::Check || std::ranges::count(Words, Name) ||
        std::ranges::count(Words, "generate"))
      for (const OptionSet Each : Sets)
        Each(Added, Wanted, Given);
  };
  AddLarge("check", Command::Check, "Print findings",
           {addLintOptions, addBaselineOptions, addCacheOptions});
  AddLarge("report", Command::Report, "Print each kernel's estimates, and the findings",
           {addLintOptions, addBaselineOptions, addCacheOptions});
  AddLarge("confirm", Command::Confirm, "Run the kernels that have findings, and judge those",
           {addConfirmOptions, addLintOptions, addBaselineOptions, addRunOptions});
  AddLarge("fix", Command::Fix, "Edit the source to cure findings",
           {addFixOptions, addLintOptions, addRunOptions});
  AddLarge("compare", Command::Compare, "Print what has changed in each kernel's cost",
           {addCompareOptions});
  AddLarge("tune", Command::Tune, "Rank the values of macros, and local sizes", {addTuneOptions});

  CLI::App &Record =
      Add("record", Command::Record, "Run the program after --, and save its sources and launches");
  addText(Record, "-o,--output", Wanted.Output, "FILE",
          "Where to save them (default: kernlint-launches.json)");
  CLI::Option *Contents =
      Record.add_flag("--contents", Wanted.KeepContents,
                      "Also save the buffers and images that decide addresses or paths");
  addText(Record, "--contents-limit", Wanted.ContentMegabytes, "MB",
          "Save at most this much of them, before compression (default: 256)")
      ->check(CLI::Range(uint64_t{1}, LargestSnapshot >> 20).description(""))
      ->needs(Contents);
  addDeviceOptions(
      Add("calibrate", Command::Calibrate, "Measure an OpenCL device, and print its profile"),
      Wanted);
  AddLarge("lsp", Command::Lsp, "Serve an editor on standard input and output",
           {addServerOptions, addAnalysisOptions});
  CLI::App &Init = Add("init", Command::Init, "Write a first .kernlint.toml for this folder");
  addRepeated(Init, "--target", Wanted.TargetNames, "NAME|FILE", "A device to lint for");
  addText(Init, "--launches", Wanted.Run.Launches, "FILE",
          "Take the options and launches from what 'kernlint record' saw");
  Add("devices", Command::Devices, "List the OpenCL devices");
  Add("rules", Command::Rules, "List the rules");
  Add("explain", Command::Explain, "Print a rule's page")
      .add_option("rule", Wanted.Subject, "A rule's id")
      ->required();
  Add("targets", Command::Targets, "List the targets, or print one's profile")
      .add_option("target", Wanted.Subject, "A target's name");
  Add("generate", Command::Print, "Print the man page, or a shell's completions")
      .add_option("what", Wanted.Subject, "man, bash, zsh or fish")
      ->required();
}

} // namespace kernlint
