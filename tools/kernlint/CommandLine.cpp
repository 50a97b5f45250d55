#include "Grammar.h"

#include "kernlint/Compilers/Compilers.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/Engine/Engine.h"
#include "kernlint/System/Store.h"
#include "kernlint/System/Streams.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <thread>

namespace kernlint {
namespace {

using Names = std::vector<std::string>;
using Command = Invocation::Command;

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

size_t choose(const char *Flag, const std::string &Value, const Names &Choices) {
  const auto Found = std::ranges::find(Choices, Value);
  if (Found == Choices.end())
    throw Error("{}: {} is not one of {}", Flag, inQuotes(Value), fmt::join(Choices, ", "));
  return Found - Choices.begin();
}

void readLaunch(const Typed &Given, Invocation &Wanted) {
  LaunchOptions &Launch = Wanted.Lint.Launch;
  for (const auto &[Flag, Values] : Given.Launch) {
    for (const std::string &Each : Values) {
      const size_t At = Flag == "--buffer" ? Each.find("=@") : std::string::npos;
      const std::string Name = Each.substr(0, At);
      if (At == std::string::npos) {
        Launch.take(Flag, Each);
      } else {
        refuseLinkOut(Each.substr(At + 2));
        Launch.Contents[Name] = std::make_shared<Snapshot>(loadData(Each.substr(At + 2)));
      }
    }
  }
}

void readAnalysis(const Typed &Given, Invocation &Wanted) {
  for (const std::string &Prelude : Wanted.Lint.Build.Preludes)
    if (Wanted.Lint.Build.IncludeFolders.empty() && !std::filesystem::exists(Prelude))
      throw Error("-include: there is no file {}", inQuotes(Prelude));
  if (!Wanted.Lint.Dump.empty())
    choose("--dump", Wanted.Lint.Dump, stageNames());
  for (const std::string &Path :
       {Wanted.Run.Config, Wanted.Run.Launches, Wanted.Baseline, Wanted.NewBaseline})
    if (!Path.empty())
      refuseLinkOut(Path);
  readLaunch(Given, Wanted);
  for (const std::string &Name : Wanted.TargetNames) {
    refuseLinkOut(Name);
    Wanted.Lint.Targets.push_back(loadProfile(Name));
  }
  if (!Given.Compiler.empty())
    Wanted.Lint.Compiler = findCompiler(Given.Compiler);
  Wanted.Lint.Rules = Selection(Given.Select, Given.Ignore);
}

double percentage(std::string_view Text) {
  double Value = -1;
  const std::string_view Rest(std::from_chars(Text.begin(), Text.end(), Value).ptr, Text.end());
  if (!(Value >= 0) || (!Rest.empty() && Rest != "%"))
    throw Error("--max-regression: {} is not a percentage, such as 10", inQuotes(Text));
  return Value;
}

std::string variable(const char *Name) {
  const char *Value = std::getenv(Name);
  return Value ? Value : "";
}

std::string cacheFolder(const std::string &Named) {
  if (!Named.empty() || !variable("KERNLINT_NO_CACHE").empty())
    return Named;
  const std::string Set = variable("KERNLINT_CACHE_DIR");
  return Set.empty() ? usualCacheFolder() : Set;
}

void readOutput(const Typed &Given, Invocation &Wanted) {
  if (Wanted.Run.Paths.empty() && Wanted.Run.Launches.empty())
    throw Error("no file or folder to lint; 'kernlint .' lints this folder, and 'kernlint --help' "
                "says more");
  Names Formats;
  for (const Format &Each : allFormats())
    Formats.emplace_back(Each.Name);
  Wanted.Printer = &allFormats()[choose("--format", Given.Format, Formats)];
  if (const size_t Level = choose("--fail-on", Given.FailOn, failingLevels());
      Given.FailOn != "never")
    Wanted.FailOn = static_cast<Severity>(Level);
  if (Given.Regression)
    Wanted.MostRegression = percentage(*Given.Regression);
  choose("--color", Given.Colour, colourChoices());
  const bool Terminal = Wanted.Output.empty() && outputIsTerminal() && variable("NO_COLOR").empty();
  PrintOptions &Style = Wanted.Style;
  Style.Colour = Given.Colour == "always" || (Given.Colour == "auto" && Terminal);
  Style.Notes |= Wanted.FailOn == Severity::Note || Wanted.Lint.Rules.namesRules();
  Style.Estimates = Wanted.Wanted == Command::Report;
  Style.Runs = Wanted.Wanted == Command::Confirm;
  for (const Rule &Each : allRules())
    Style.Rules.push_back({std::string(Each.Id), toString(Each.Does.Group),
                           std::string(Each.summary()), std::string(Each.Page)});

  Wanted.Run.CacheFolder = Given.NoCache ? "" : cacheFolder(Wanted.Run.CacheFolder);

  LintOptions &Lint = Wanted.Lint;
  Lint.OfferFixes = Wanted.Printer->ShowsFixes;
  Lint.HidesNotes = (Wanted.Wanted == Command::Check || Style.Estimates) && !Style.Notes &&
                    !Wanted.Printer->ListsNotes;
  Lint.KeepSources = Wanted.Printer->ShowsSources;
  const bool Shown = Style.Estimates || Style.Runs || Lint.KeepSources;
  Lint.Advise = Shown || Wanted.Fixing.Unsafe;
  Lint.Itemize = Shown || Wanted.MostRegression || !Wanted.NewBaseline.empty();
  Lint.Summarize = Lint.Advise || Lint.Itemize;
}

void readComparison(const Typed &Given, Invocation &Wanted) {
  Wanted.PrintComparison = std::array{
      comparisonAsText, comparisonAsJson,
      comparisonAsMarkdown}[choose("--format", Given.Format, {"text", "json", "markdown"})];
  if (Given.Regression)
    Wanted.MostRegression = percentage(*Given.Regression);
  Wanted.Lint.Summarize = Wanted.Lint.Itemize = true;
}

void readTuning(const Typed &Given, Invocation &Wanted) {
  Wanted.PrintTuning =
      std::array{tuningAsText, tuningAsJson,
                 tuningAsT4}[choose("--format", Given.Format, {"text", "json", "t4"})];
  std::ranges::transform(Given.Space, std::back_inserter(Wanted.Search.Space.Axes), parseAxis);
  for (const std::string &Each : Given.Where)
    Wanted.Search.Space.Conditions.push_back({Each, Each});
}

/// Says which word was not understood, and what it may have meant.
[[noreturn]] void refuseExtras(const CLI::App &Chosen) {
  Names Flags;
  for (const CLI::Option *Each : Chosen.get_options())
    for (const std::string &Name : Each->get_lnames())
      Flags.push_back("--" + Name);
  const std::string Word = Chosen.remaining().front();
  const std::string Flag = Word.substr(0, Word.find('='));
  throw Error("'{}' takes no {} {}{}", Chosen.get_name(),
              Word.starts_with('-') ? "option" : "argument", inQuotes(Flag),
              suggestion(Flag, Flags));
}

} // namespace

Invocation parseCommandLine(Names Words) {
  Invocation Wanted;
  Wanted.Run.Jobs = std::max(1U, std::thread::hardware_concurrency());
  Typed Given;
  CLI::App Tool;
  defineGrammar(Tool, Words, Wanted, Given);

  if (!Words.empty() && Words.front() == "record") {
    const auto Dashes = std::ranges::find(Words, "--");
    Wanted.Program.assign(Dashes + (Dashes == Words.end() ? 0 : 1), Words.end());
    Wanted.Output = "kernlint-launches.json";
    Words.erase(Dashes, Words.end());
  }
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
  if (Wanted.Wanted == Command::Record && Wanted.Program.empty())
    throw Error("no program to record; name it after two dashes: kernlint record -- ./host");
  if (const CLI::App *Chosen = Tool.get_subcommands().front(); Chosen->remaining_size() > 0)
    refuseExtras(*Chosen);

  readAnalysis(Given, Wanted);
  if (Wanted.Wanted == Command::Print)
    Wanted.Subject = generate(Tool, Wanted.Subject);
  else if (Wanted.Wanted <= Command::Fix)
    readOutput(Given, Wanted);
  else if (Wanted.Wanted == Command::Compare)
    readComparison(Given, Wanted);
  else if (Wanted.Wanted == Command::Tune)
    readTuning(Given, Wanted);
  return Wanted;
}

} // namespace kernlint
