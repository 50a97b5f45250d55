#include "CommandLine.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"

#include <CLI/CLI.hpp>

#include <filesystem>
#include <thread>
#include <unistd.h>

namespace kernlint {
namespace {

using Names = std::vector<std::string>;

constexpr int64_t MostElements = int64_t{1} << 40;

/// The options of the commands that lint, as they were typed.
struct Typed {
  Names Targets;
  std::optional<std::string> Global;
  std::optional<std::string> Local;
  Names Arguments;
  Names Buffers;
  Names Select;
  Names Ignore;
  std::string Format = allFormats().front().Name;
  std::string FailOn = "warning";
  std::string Colour = "auto";
};

/// Takes out the compiler's options, whose syntax is not ours: -DNAME, -cl-std=CL2.0.
Names takeBuildOptions(const Names &Words, BuildOptions &Build) {
  const std::string Packed = "--build-options";
  Names Others;
  for (size_t I = 0; I < Words.size();) {
    const std::string &Word = Words[I];
    size_t Taken = 1;
    if (Word == "--") {
      Others.insert(Others.end(), Words.begin() + static_cast<ptrdiff_t>(I), Words.end());
      break;
    }
    if (Word.starts_with(Packed + "=")) {
      Build.takeAll(Word.substr(Packed.size() + 1));
    } else if (Word == Packed && I + 1 < Words.size()) {
      Build.takeAll(Words[I + Taken++]);
    } else if (Taken = Build.take(std::span(Words).subspan(I)); !Taken) {
      Others.push_back(Word);
      Taken = 1;
    }
    I += Taken;
  }
  return Others;
}

void addLintOptions(CLI::App &Command, Request &Wanted, Typed &Given) {
  const auto Repeated = [&](const char *Flag, Names &Values, const char *Type, const char *Help) {
    return Command.add_option(Flag, Values, Help)
        ->type_name(Type)
        ->allow_extra_args(false)
        ->take_all();
  };
  Command.option_defaults()->take_last();
  Command.add_option("paths", Wanted.Run.Paths, "Files or folders; - is standard input")
      ->type_name("")
      ->take_all();
  Command.option_defaults()->group(
      "Building (also -D, -U, -I, -include and -cl-*, as for clBuildProgram)");
  Command.add_option("--build-options", "A whole option string")->type_name("TEXT")->expected(1);
  Command
      .add_option("--stdin-filename", Wanted.Run.StdinName,
                  "The path that standard input stands for")
      ->type_name("PATH");
  Command.option_defaults()->group("Launch (inferred where left out)");
  Repeated("--target", Given.Targets, "NAME|FILE",
           "A device from 'kernlint targets', or a profile; repeat to compare");
  Repeated("--kernel", Wanted.Lint.Kernels, "NAME", "Only this kernel");
  Command.add_option("--global", Given.Global, "The global size")->type_name("X[,Y[,Z]]");
  Command.add_option("--local", Given.Local, "The local size")->type_name("X[,Y[,Z]]");
  Repeated("--arg", Given.Arguments, "NAME=VALUE", "A scalar argument");
  Repeated("--buffer", Given.Buffers, "NAME=COUNT",
           "The elements behind a pointer argument; for confirm, also NAME=@FILE");
  Command.option_defaults()->group("Findings");
  Repeated("--select", Given.Select, "RULES", "Only these rules or groups")->delimiter(',');
  Repeated("--ignore", Given.Ignore, "RULES", "Not these rules or groups")->delimiter(',');
  Command
      .add_option("--fail-on", Given.FailOn,
                  "Exit with 1 from: note, warning (default), error, never")
      ->type_name("LEVEL");
  Command.add_flag("--notes", Wanted.Style.Notes, "Show notes in full");
  Command.add_option("--format", Given.Format, "text (default), concise or json")
      ->type_name("NAME");
  Command.add_option("--color", Given.Colour, "auto (default), always or never")->type_name("WHEN");
  Command.option_defaults()->group("Running");
  Command.add_flag("--isolated")->description("Use no settings but the command line's");
  const auto Positive = [&](const char *Flag, unsigned &Value, const char *Type, const char *Help) {
    Command.add_option(Flag, Value, Help)
        ->type_name(Type)
        ->check(CLI::Range(1, 1'000'000).description(""));
  };
  Positive("-j,--jobs", Wanted.Run.Jobs, "N", "Files to analyse at once (default: all cores)");
  Positive("--time-limit", Wanted.Run.Limits.Seconds, "SECONDS",
           "Give a file up after this long (default: 60)");
  Positive("--memory-limit", Wanted.Run.Limits.Megabytes, "MB",
           "Give a file up past this much (default: 1000)");
}

size_t choose(const char *Flag, const std::string &Value, const Names &Choices) {
  const auto Found = std::ranges::find(Choices, Value);
  if (Found == Choices.end())
    throw Error("{}: {} is not one of {}", Flag, inQuotes(Value), fmt::join(Choices, ", "));
  return Found - Choices.begin();
}

std::pair<std::string, std::string> splitAssignment(const char *Flag, const std::string &Text) {
  const size_t Equals = Text.find('=');
  if (Equals == std::string::npos || Equals == 0 || Equals + 1 == Text.size())
    throw Error("{}: {} is not of the form NAME=VALUE", Flag, inQuotes(Text));
  return {Text.substr(0, Equals), Text.substr(Equals + 1)};
}

void readLaunch(const Typed &Given, Request &Wanted) {
  const auto Size = [](const std::string &Flag, const std::string &Text, int64_t Most) {
    try {
      return parseExtent(Text, Most);
    } catch (const Error &Failure) {
      throw Error("{}: {}", Flag, Failure.what());
    }
  };
  LaunchOptions &Launch = Wanted.Lint.Launch;
  if (Given.Global)
    Launch.Global = Size("--global", *Given.Global, MaxLaunchItems);
  if (Given.Local)
    Launch.Local = Size("--local", *Given.Local, MaxGroupItems);
  for (const std::string &Each : Given.Arguments) {
    const auto [Name, Value] = splitAssignment("--arg", Each);
    Launch.Arguments[Name] = Value;
  }
  for (const std::string &Each : Given.Buffers) {
    const auto [Name, Value] = splitAssignment("--buffer", Each);
    if (Value.starts_with('@') && Wanted.Wanted != Request::Command::Confirm)
      throw Error("--buffer {}: only 'confirm' loads data; give the number of elements", Name);
    if (Value.starts_with('@')) {
      Wanted.Confirm.Data[Name] = loadData(Value.substr(1));
      Launch.Loaded.push_back(Name);
    } else {
      Launch.Buffers[Name] = Size("--buffer " + Name, Value, MostElements).count();
    }
  }
}

void interpret(const Typed &Given, Request &Wanted) {
  if (Wanted.Run.Paths.empty())
    throw Error("no file or folder to lint; 'kernlint .' lints this folder, and 'kernlint --help' "
                "says more");
  for (const std::string &Prelude : Wanted.Lint.Build.Preludes)
    if (Wanted.Lint.Build.IncludeFolders.empty() && !std::filesystem::exists(Prelude))
      throw Error("-include: there is no file {}", inQuotes(Prelude));
  readLaunch(Given, Wanted);
  for (const std::string &Name : Given.Targets.empty() ? Names{"generic"} : Given.Targets)
    Wanted.Lint.Targets.push_back(loadProfile(Name));
  Wanted.Lint.Rules = Selection(Given.Select, Given.Ignore);
  Names Formats;
  for (const Format &Each : allFormats())
    Formats.emplace_back(Each.Name);
  Wanted.Output = &allFormats()[choose("--format", Given.Format, Formats)];
  if (const size_t Level = choose("--fail-on", Given.FailOn, {"note", "warning", "error", "never"});
      Given.FailOn != "never")
    Wanted.FailOn = static_cast<Severity>(Level);
  choose("--color", Given.Colour, {"auto", "always", "never"});
  const char *NoColour = std::getenv("NO_COLOR");
  const bool Terminal = isatty(STDOUT_FILENO) && !(NoColour && *NoColour);
  Wanted.Style.Colour = Given.Colour == "always" || (Given.Colour == "auto" && Terminal);
  Wanted.Style.Notes |= Wanted.FailOn == Severity::Note || Wanted.Lint.Rules.namesRules();
}

/// Says which word was not understood, and what it may have meant.
[[noreturn]] void refuseExtras(const CLI::App &Command) {
  Names Flags;
  for (const CLI::Option *Each : Command.get_options())
    for (const std::string &Name : Each->get_lnames())
      Flags.push_back("--" + Name);
  const std::string Word = Command.remaining().front();
  const std::string Flag = Word.substr(0, Word.find('='));
  throw Error("'{}' takes no {} {}{}", Command.get_name(),
              Word.starts_with('-') ? "option" : "argument", inQuotes(Flag),
              suggestion(Flag, Flags));
}

} // namespace

Request parseCommandLine(Names Words) {
  using Command = Request::Command;
  Request Wanted;
  Wanted.Run.Jobs = std::max(1U, std::thread::hardware_concurrency());
  Typed Given;
  CLI::App Tool("Finds faults in OpenCL C kernels and estimates what they cost, with no GPU.",
                "kernlint");
  Tool.set_version_flag("--version", "kernlint " KERNLINT_VERSION);
  Tool.footer("'kernlint PATH...' is short for 'kernlint check PATH...'; 'kernlint check --help' "
              "lists its options.\n"
              "Exit status: 0 clean, 1 findings, 2 the job could not be done.");
  Tool.allow_extras()->require_subcommand(0, 1);
  CLI::App *Check = Tool.add_subcommand("check", "Print findings");
  CLI::App *Report =
      Tool.add_subcommand("report", "Print each kernel's estimates, and the findings");
  CLI::App *Confirm =
      Tool.add_subcommand("confirm", "Run the kernels that have findings, and judge those");
  CLI::App *Calibrate =
      Tool.add_subcommand("calibrate", "Measure an OpenCL device, and print its profile");
  CLI::App *Devices = Tool.add_subcommand("devices", "List the OpenCL devices");
  CLI::App *Rules = Tool.add_subcommand("rules", "List the rules");
  CLI::App *Explain = Tool.add_subcommand("explain", "Print a rule's page");
  CLI::App *Targets = Tool.add_subcommand("targets", "List the targets, or print one's profile");
  for (CLI::App *Each : {Check, Report, Confirm})
    addLintOptions(*Each, Wanted, Given);
  for (CLI::App *Each : {Confirm, Calibrate})
    Each->add_option("--device", Wanted.Device,
                     "A number or part of a name from 'kernlint devices' (default: the first GPU)")
        ->type_name("DEVICE");
  Confirm->add_flag("--all", Wanted.Confirm.All, "Run every kernel");
  Confirm
      ->add_option("--timeout", Wanted.Confirm.Seconds,
                   "Give a run up after this long (default: 10)")
      ->type_name("SECONDS")
      ->check(CLI::Range(1, 1'000'000).description(""));
  Explain->add_option("rule", Wanted.Subject, "A rule's id")->required();
  Targets->add_option("target", Wanted.Subject, "A target's name");

  Words = takeBuildOptions(Words, Wanted.Lint.Build);
  const auto IsCommand = [&](const std::string &Word) {
    return !Tool.get_subcommands([&](const CLI::App *Each) { return Each->get_name() == Word; })
                .empty();
  };
  const bool AboutTool =
      Words.size() == 1 && std::ranges::count(Names{"-h", "--help", "--version"}, Words.front());
  if (!AboutTool && (Words.empty() || !IsCommand(Words.front())))
    Words.insert(Words.begin(), "check");
  std::ranges::reverse(Words);
  try {
    Tool.parse(Words);
  } catch (const CLI::CallForHelp &) {
    return {Command::Print, Tool.help()};
  } catch (const CLI::CallForVersion &Version) {
    return {Command::Print, fmt::format("{}\n", Version.what())};
  } catch (const CLI::ParseError &Failure) {
    throw Error("{}", Failure.what());
  }
  if (const CLI::App *Chosen = Tool.get_subcommands().front(); Chosen->remaining_size() > 0)
    refuseExtras(*Chosen);

  for (const auto &[Chosen, Meant] : {std::pair(Confirm, Command::Confirm),
                                      {Calibrate, Command::Calibrate},
                                      {Devices, Command::Devices},
                                      {Rules, Command::Rules},
                                      {Explain, Command::Explain},
                                      {Targets, Command::Targets}})
    if (Chosen->parsed())
      Wanted.Wanted = Meant;
  Wanted.Style.Estimates = Report->parsed();
  Wanted.Style.Runs = Confirm->parsed();
  Wanted.Lint.Summarize = Wanted.Style.Estimates || Wanted.Style.Runs;
  if (Wanted.Wanted == Command::Lint || Wanted.Wanted == Command::Confirm)
    interpret(Given, Wanted);
  return Wanted;
}

} // namespace kernlint
