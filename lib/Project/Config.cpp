#include "Config.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Files.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/ConvertUTF.h"

#include <toml++/toml.h>

#include <algorithm>

namespace kernlint {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

constexpr int64_t ConfigVersion = 1;
constexpr uint64_t LargestConfig = 4 << 20;

class ConfigReader {
public:
  ConfigReader(const std::string &Path, const Boundary &Inside)
      : Path(Path), Inside(Inside), Folder(realPath(fs::path(Path).parent_path())) {}

  Config read(const toml::table &File) {
    if (const toml::node *Version = File.get("format_version");
        Version && Version->value<int64_t>() != ConfigVersion)
      fail(*Version, fmt::format("this kernlint reads only 'format_version = {}'", ConfigVersion));
    allow(File, {"format_version", "targets", "select", "ignore", "severity", "exclude", "build",
                 "launch"});
    for (const std::string &Name : texts(File, "targets"))
      at(File["targets"], [&] { Result.Targets.push_back(target(Name)); });
    const Names Select = texts(File, "select");
    const Names Ignore = texts(File, "ignore");
    at(File["select"], [&] { Result.Rules = Selection(Select, {}); });
    at(File["ignore"], [&] { Result.Rules = Selection(Select, Ignore); });
    Result.Exclude = patterns(File, "exclude");
    for (const auto &[Rule, Level] : table(File, "severity"))
      readSeverity(std::string(Rule), Level);
    for (const toml::table *Each : tables(File, "build"))
      readBuild(*Each);
    for (const toml::table *Each : tables(File, "launch"))
      readLaunch(*Each);
    Result.IsUsers = !Inside.holds(Folder);
    return std::move(Result);
  }

private:
  std::string placeOf(const toml::node &At) const {
    return fmt::format("{}:{}", Path, At.source().begin.line);
  }
  [[noreturn]] void fail(const toml::node &At, const std::string &Message) const {
    throw Error("{}: {}", placeOf(At), Message);
  }

  /// Gives an error its place.
  template <typename Action> void at(toml::node_view<const toml::node> Where, Action Do) const {
    try {
      if (Where)
        Do();
    } catch (const Error &Failure) {
      fail(*Where.node(), Failure.what());
    }
  }

  void allow(const toml::table &In, const Names &Known) const {
    for (const auto &[Key, Value] : In) {
      const std::string Nearest = suggestion(Key, Known);
      if (!std::ranges::count(Known, Key.str()))
        fail(Value, fmt::format("unknown key {}{}", inQuotes(Key),
                                Nearest.empty() ? "; here there are " + listed(Known) : Nearest));
    }
  }

  /// One string stands for a list of one.
  Names texts(const toml::table &In, std::string_view Key) const {
    const toml::node *Value = In.get(Key);
    if (!Value || Value->is_string())
      return Value ? Names{Value->as_string()->get()} : Names{};
    const toml::array *List = Value->as_array();
    if (!List ||
        !std::ranges::all_of(*List, [](const toml::node &Each) { return Each.is_string(); }))
      fail(*Value, fmt::format("'{}' must be a string or a list of strings", Key));
    Names All;
    for (const toml::node &Each : *List)
      All.push_back(Each.as_string()->get());
    return All;
  }

  const toml::table &table(const toml::table &In, std::string_view Key) const {
    static const toml::table Empty;
    const toml::node *Value = In.get(Key);
    if (Value && !Value->is_table())
      fail(*Value, fmt::format("'{}' must be a table", Key));
    return Value ? *Value->as_table() : Empty;
  }

  std::vector<const toml::table *> tables(const toml::table &In, std::string_view Key) const {
    const toml::node *Value = In.get(Key);
    if (!Value || Value->is_table())
      return Value ? std::vector{Value->as_table()} : std::vector<const toml::table *>();
    if (!Value->is_array_of_tables())
      fail(*Value, fmt::format("'{0}' must be written as [[{0}]]", Key));
    std::vector<const toml::table *> All;
    for (const toml::node &Each : *Value->as_array())
      All.push_back(Each.as_table());
    return All;
  }

  Patterns patterns(const toml::table &In, std::string_view Key) const {
    Patterns All;
    for (const std::string &Each : texts(In, Key))
      All.add(Each, Folder);
    return All;
  }

  /// A number, a string, or a list of them, as the command line would have it.
  std::string typed(const toml::node &Value) const {
    if (Value.is_string())
      return Value.as_string()->get();
    if (Value.is_integer() || Value.is_boolean())
      return fmt::to_string(Value.value_or<int64_t>(0));
    if (Value.is_floating_point())
      return fmt::to_string(Value.value_or(0.0));
    if (!Value.is_array())
      throw Error("give a number, or a list of numbers");
    Names Parts;
    for (const toml::node &Each : *Value.as_array())
      Parts.push_back(typed(Each));
    return fmt::to_string(fmt::join(Parts, ","));
  }

  /// A profile from outside the checkout gives its figures, and none of its words.
  Profile target(const std::string &Name) const {
    const std::string File = Name.ends_with(".toml") ? shortPath(Folder / Name) : Name;
    if (std::ranges::count(builtinTargets(), Name) || Inside.holds(File) || !Inside.holds(Folder))
      return loadProfile(File);
    try {
      const Profile Usual = loadProfile("generic");
      Profile Loaded = loadProfile(File);
      Loaded.Name = fs::path(Name).stem();
      Loaded.Description.clear();
      Loaded.WarpName = Usual.WarpName;
      Loaded.GranuleName = Usual.GranuleName;
      return Loaded;
    } catch (const Error &) {
      throw Error("{0} lies outside the checkout, and is no valid profile; --target {0} says why",
                  inQuotes(File));
    }
  }

  void readSeverity(const std::string &Rule, const toml::node &Value) {
    const Names Levels = {"note", "warning", "error"};
    at(toml::node_view(Value), [&] { ruleNamed(Rule); });
    const auto Level = std::ranges::find(Levels, Value.value_or(std::string()));
    if (Level == Levels.end())
      fail(Value, R"(a severity is "note", "warning" or "error"; 'ignore' switches a rule off)");
    Result.Severities[Rule] = static_cast<Severity>(Level - Levels.begin());
  }

  BuildOptions options(const toml::table &In, std::string_view Key) const {
    BuildOptions Options;
    const std::string Joined = fmt::to_string(fmt::join(texts(In, Key), " "));
    at(In[Key], [&] { Options.takeAll(Joined); });
    Options.anchor(Folder);
    return Options;
  }

  void readBuild(const toml::table &In) {
    allow(In, {"files", "options", "preludes", "variants"});
    Config::Build Added{patterns(In, "files"), options(In, "options")};
    for (const std::string &Prelude : texts(In, "preludes")) {
      Added.Options.Preludes.push_back(shortPath(Folder / Prelude));
      if (!fs::exists(Folder / Prelude))
        fail(*In.get("preludes"), fmt::format("there is no file {}", inQuotes(Prelude)));
    }
    const toml::table &Variants = table(In, "variants");
    for (const auto &Entry : Variants)
      Added.Variants.push_back({std::string(Entry.first), options(Variants, Entry.first)});
    Result.Builds.push_back(std::move(Added));
  }

  /// TOML makes a table of `view.width = 3`.
  void readNamed(const toml::table &In, const std::string &Flag, const std::string &Prefix,
                 LaunchOptions &Launch) {
    for (const auto &Entry : In) {
      const std::string Name = Prefix + std::string(Entry.first);
      if (const toml::table *Members = Entry.second.as_table())
        readNamed(*Members, Flag, Name + ".", Launch);
      else
        at(toml::node_view(Entry.second),
           [&] { Launch.take(Flag, Name + "=" + typed(Entry.second)); });
    }
  }

  /// One with no name stands for all.
  Names variantsNamed(const toml::table &Launch) const {
    Names Known;
    for (const Config::Build &Each : Result.Builds)
      std::ranges::transform(Each.Variants, std::back_inserter(Known), &Variant::Name);
    const Names Given = texts(Launch, "variant");
    for (const std::string &Name : Given)
      if (!std::ranges::count(Known, Name))
        fail(*Launch.get("variant"), fmt::format("no [[build]] has a variant {}{}", inQuotes(Name),
                                                 suggestion(Name, Known)));
    return Given.empty() ? Names(1) : Given;
  }

  void readLaunch(const toml::table &In) {
    allow(In, {"kernel", "files", "global", "local", "offset", "sub-group", "args", "buffers",
               "images", "variant", "recorded"});
    LaunchOptions Launch;
    for (const std::string Key : {"global", "local", "offset", "sub-group"})
      at(In[Key], [&] { Launch.take("--" + Key, typed(*In.get(Key))); });
    for (const std::string Key : {"arg", "buffer", "image"})
      readNamed(table(In, Key + "s"), "--" + Key, "", Launch);
    if (!In.contains("kernel"))
      fail(In, R"(a launch needs a 'kernel'; "*" stands for all)");
    if (In.contains("recorded") && !In["recorded"].is_boolean())
      fail(*In.get("recorded"), "'recorded' must be true or false");
    for (const std::string &Kernel : texts(In, "kernel"))
      for (const std::string &Variant : variantsNamed(In))
        Result.Launches.push_back(
            {patterns(In, "files"),
             {Kernel, Launch, placeOf(In), Variant, In["recorded"].value_or(false)}});
  }

  const std::string &Path;
  const Boundary &Inside;
  const fs::path Folder;
  Config Result;
};

} // namespace

std::optional<Config> loadConfig(const std::string &Path, const Boundary &Inside) {
  if (Inside.holds(fs::path(Path).parent_path()) && !Inside.holds(Path))
    throw Error("{}: it is a link that leads outside the checkout; --config can name its target",
                Path);
  const std::string Text = readFile(Path, LargestConfig);
  const bool Shared = fs::path(Path).filename() == "pyproject.toml";
  // Another tool's file is not ours to judge.
  if (Shared && Text.find("kernlint") == std::string::npos)
    return std::nullopt;
  if (llvm::hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    throw Error("{}: it is saved as UTF-16, and TOML has to be UTF-8", Path);
  try {
    const toml::table File = toml::parse(Text);
    const toml::table *Own = File["tool"]["kernlint"].as_table();
    if (Shared && !Own)
      return std::nullopt;
    return ConfigReader(Path, Inside).read(Own ? *Own : File);
  } catch (const toml::parse_error &Failure) {
    throw Error("{}:{}: {}", Path, Failure.source().begin.line, Failure.description());
  }
}

} // namespace kernlint
