#include "Grammar.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"

#include <algorithm>

namespace kernlint {
namespace {

using Names = std::vector<std::string>;

std::vector<const CLI::App *> commandsOf(const CLI::App &Tool) { return Tool.get_subcommands({}); }

std::vector<const CLI::Option *> flagsOf(const CLI::App &Command) {
  return Command.get_options([](const CLI::Option *Each) { return !Each->get_lnames().empty(); });
}

/// The words that may follow a flag or a command; empty where any will do.
std::string choicesAfter(const std::string &Word) {
  Names All;
  if (Word == "--format")
    std::ranges::transform(allFormats(), std::back_inserter(All), &Format::Name);
  if (Word == "--select" || Word == "--ignore" || Word == "explain")
    for (const Rule &Each : allRules())
      All.emplace_back(Each.Id);
  if (Word == "--target" || Word == "targets")
    All = builtinTargets();
  if (Word == "--fail-on" || Word == "--color")
    All = Word == "--color" ? colourChoices() : failingLevels();
  return fmt::to_string(fmt::join(All, " "));
}

std::string roff(const std::string &Text) {
  std::string Safe = "\\&";
  for (const char Byte : Text)
    Safe += Byte == '-' ? "\\-" : Byte == '\'' ? "\\(aq" : std::string(1, Byte);
  return Safe;
}

std::string manPage(const CLI::App &Tool) {
  std::string Commands;
  std::map<std::pair<std::string, std::string>, Names> Takers;
  for (const CLI::App *Command : commandsOf(Tool)) {
    Commands +=
        fmt::format(".TP\n.B {}\n{}.\n", Command->get_name(), roff(Command->get_description()));
    for (const CLI::Option *Each : flagsOf(*Command))
      if (Each != Command->get_help_ptr())
        Takers[{fmt::format("--{} {}", Each->get_lnames()[0],
                            Each->get_expected_min() ? Each->get_type_name() : ""),
                Each->get_description()}]
            .push_back(Command->get_name());
  }
  std::string Options;
  for (const auto &[Flag, Of] : Takers)
    Options +=
        fmt::format(".TP\n.B {}\n{}.\nFor {}.\n", roff(Flag.first), roff(Flag.second), listed(Of));
  return fmt::format(
      ".TH KERNLINT 1 \"\" \"kernlint {}\"\n.SH NAME\nkernlint \\- linter for OpenCL C kernels\n"
      ".SH SYNOPSIS\n.B kernlint\n[command] [option...] path...\n.SH DESCRIPTION\n{}\n{}\n"
      ".SH COMMANDS\n{}.SH OPTIONS\n{}\n{}.SH FILES\n{}\n",
      KERNLINT_VERSION, roff(Tool.get_description()), roff(Tool.get_footer()), Commands,
      roff("Build options (-D, -U, -I, -include and -cl-*) are taken as by clBuildProgram."),
      Options,
      roff("The nearest .kernlint.toml, or pyproject.toml with [tool.kernlint], configures a "
           "file."));
}

std::string bashCompletion(const CLI::App &Tool) {
  Names Commands;
  std::string ByCommand;
  std::map<std::string, std::string> ByLastWord;
  for (const CLI::App *Command : commandsOf(Tool)) {
    Names Flags;
    for (const CLI::Option *Each : flagsOf(*Command))
      Flags.push_back("--" + Each->get_lnames()[0]);
    // With no command it is 'check', which comes first in the list and so last here.
    ByCommand.insert(0, fmt::format("    {}) words='{}' ;;\n",
                                    Commands.empty() ? "*" : Command->get_name(),
                                    fmt::join(Flags, " ")));
    Flags.push_back(Commands.emplace_back(Command->get_name()));
    for (const std::string &Word : Flags)
      if (const std::string Choices = choicesAfter(Word); !Choices.empty())
        ByLastWord[Word] = fmt::format("  {}) words='{}' ;;\n", Word, Choices);
  }
  std::string Cases;
  for (const auto &Entry : ByLastWord)
    Cases += Entry.second;
  return fmt::format(R"(_kernlint() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} words=
  if [[ $current == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  case ${{COMP_WORDS[COMP_CWORD-1]}} in
{}  esac
  [[ $COMP_CWORD != 1 || -n $words ]] || words='{}'
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _kernlint kernlint
)",
                     ByCommand, Cases, fmt::join(Commands, " "));
}

std::string fishCompletion(const CLI::App &Tool) {
  std::string Out;
  const auto Summary = [](std::string Text) {
    std::erase(Text, '\'');
    return Text;
  };
  for (const CLI::App *Command : commandsOf(Tool)) {
    const std::string &Name = Command->get_name();
    const std::string When =
        fmt::format("complete -c kernlint -n '{}__fish_seen_subcommand_from {}'",
                    Name == "check" ? "__fish_use_subcommand; or " : "", Name);
    Out += fmt::format("complete -c kernlint -n __fish_use_subcommand -a {} -d '{}'\n", Name,
                       Summary(Command->get_description()));
    if (const std::string Choices = choicesAfter(Name); !Choices.empty())
      Out += fmt::format("{} -xa '{}'\n", When, Choices);
    for (const CLI::Option *Each : flagsOf(*Command)) {
      const std::string Choices = choicesAfter("--" + Each->get_lnames()[0]);
      Out += fmt::format("{} -l {}{} -d '{}'\n", When, Each->get_lnames()[0],
                         !Choices.empty()           ? " -xa '" + Choices + "'"
                         : Each->get_expected_min() ? " -r"
                                                    : "",
                         Summary(Each->get_description()));
    }
  }
  return Out;
}

} // namespace

std::string generate(const CLI::App &Tool, const std::string &What) {
  if (What == "man")
    return manPage(Tool);
  if (What == "bash")
    return bashCompletion(Tool);
  if (What == "zsh")
    return "#compdef kernlint\nautoload -Uz bashcompinit && bashcompinit\n" + bashCompletion(Tool);
  if (What == "fish")
    return fishCompletion(Tool);
  throw Error("{} is not one of man, bash, zsh, fish", inQuotes(What));
}

} // namespace kernlint
