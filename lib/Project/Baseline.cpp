#include "kernlint/Project/Baseline.h"

#include "Regression.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Files.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <set>

namespace kernlint {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int BaselineVersion = 1;
constexpr uint64_t LargestBaseline = 256 << 20;

struct Accepted {
  std::string File, Kernel, Rule, Code;
  auto operator<=>(const Accepted &) const = default;
};

struct CostKey {
  std::string File, Kernel, Case, Target;
  auto operator<=>(const CostKey &) const = default;
};

class Baseline {
public:
  explicit Baseline(const std::string &Path)
      : Path(Path), Home(fs::path(realPath(Path)).parent_path()) {}

  std::string fileOf(const std::string &Name) {
    const auto [Entry, New] = Names.try_emplace(Name);
    return New ? Entry->second = fs::path(realPath(Name)).lexically_relative(Home) : Entry->second;
  }
  Accepted keyOf(const Finding &Each) {
    return {fileOf(Each.Range.File), Each.Kernel, Each.Rule, Each.anchor()};
  }
  CostKey keyOf(const KernelSummary &Each) {
    return {fileOf(Each.Range.File), Each.Name, Each.Case, Each.Target};
  }

  /// Notes what a run has looked at. A header is seen through its includers' kernels.
  void survey(const RunResult &Run) {
    for (const FileResult &File : Run.Files) {
      if (File.wasGivenUp())
        continue;
      const bool Whole = !File.Declared.empty() &&
                         llvm::all_of(File.Declared, [](auto &Each) { return Each.Analyzed; });
      Seen[{fileOf(File.Path), Whole ? AnyKernel : ""}] = &File;
      for (const Signature &Each : File.Declared) {
        if (!Each.Analyzed)
          continue;
        Seen[{fileOf(File.Path), Each.Name}] = &File;
        for (const std::string &Header : File.Includes)
          Seen[{fileOf(Header), Each.Name}] = Seen[{fileOf(Header), ""}] = &File;
      }
    }
  }

  /// Whether that run would have found this again, or its file is gone.
  bool covers(const std::string &File, const std::string &Kernel,
              const std::string &Rule = "") const {
    auto By = Seen.find({File, Kernel});
    By = By == Seen.end() ? Seen.find({File, AnyKernel}) : By;
    return By == Seen.end() ? !fs::exists(Home / File)
                            : !llvm::is_contained(By->second->Unjudged, Rule);
  }

  void read() {
    const std::string Text = readFile(Path, LargestBaseline);
    size_t Number = 0;
    bool Versioned = false;
    for (const llvm::StringRef Line : llvm::split(Text, '\n')) {
      ++Number;
      try {
        if (Line.starts_with("<<<<<<<"))
          throw Error("it has a merge conflict; keep the lines of both sides");
        if (!Line.trim().empty())
          readEntry(
              Json::parse(Line, [](int Depth, Json::parse_event_t, Json &) { return Depth < 8; }),
              Versioned);
      } catch (const std::exception &Failure) {
        throw Error("{}:{}: this is not a baseline that can be read: {}", Path, Number,
                    Failure.what());
      }
    }
  }

  /// One entry to a line, in order and with no commas, so that git can merge it.
  void write() const {
    std::multimap<std::pair<std::string, std::string>, Json> Lines;
    for (const auto &[Key, Each] : Costs) {
      Json Entry = {{"file", Key.File},
                    {"kernel", Key.Kernel},
                    {"target", Key.Target},
                    {"seconds", Each.Seconds},
                    {"lines", Each.Lines}};
      if (!Each.Model.empty())
        Entry["model"] = Each.Model;
      if (!Key.Case.empty())
        Entry["case"] = Key.Case;
      Lines.emplace(std::pair(Key.File, Key.Kernel), std::move(Entry));
    }
    for (const auto &[Key, Count] : Findings)
      Lines.emplace(std::pair(Key.File, Key.Kernel), Json{{"file", Key.File},
                                                          {"kernel", Key.Kernel},
                                                          {"rule", Key.Rule},
                                                          {"code", Key.Code},
                                                          {"count", Count}});
    std::string Text = Json{{"kernlint_baseline", BaselineVersion}}.dump() + '\n';
    // git sees a conflict in changes to lines that touch.
    for (const auto &Entry : Lines)
      Text += '\n' + Entry.second.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
    writeFile(Path, Text);
  }

  std::map<Accepted, int64_t> Findings;
  std::map<CostKey, Cost> Costs;

private:
  void readEntry(const Json &In, bool &Versioned) {
    if (!std::exchange(Versioned, true)) {
      if (In.at("kernlint_baseline") != BaselineVersion)
        throw Error("its version is {}, and this kernlint reads {}",
                    In.at("kernlint_baseline").dump(), BaselineVersion);
    } else if (In.contains("rule")) {
      int64_t &Count = Findings[{In.at("file"), In.at("kernel"), In.at("rule"), In.at("code")}];
      Count = std::max(Count, In.at("count").get<int64_t>());
    } else {
      Costs[{In.at("file"), In.at("kernel"), In.value("case", ""), In.at("target")}] = {
          In.at("seconds"), In.at("lines").get<std::map<std::string, double>>(),
          In.value("model", "")};
    }
  }

  const std::string &Path;
  const fs::path Home;
  static constexpr const char *AnyKernel = "*";
  std::map<std::string, std::string> Names;
  std::map<std::pair<std::string, std::string>, const FileResult *> Seen;
};

} // namespace

void writeBaseline(const RunResult &Run, const std::string &Path, Severity Least) {
  Baseline Known(Path);
  if (fs::is_regular_file(Path))
    Known.read();
  Known.survey(Run);
  std::erase_if(Known.Findings, [&](const auto &Entry) {
    return Known.covers(Entry.first.File, Entry.first.Kernel, Entry.first.Rule);
  });
  std::erase_if(Known.Costs, [&](const auto &Entry) {
    return Known.covers(Entry.first.File, Entry.first.Kernel);
  });
  std::map<Accepted, int64_t> Counts;
  for (const Finding &Each : Run.Findings)
    if (Each.Level >= Least)
      ++Counts[Known.keyOf(Each)];
  for (const auto &[Key, Count] : Counts)
    Known.Findings[Key] = Count;
  for (const FileResult &File : Run.Files)
    for (const KernelSummary &Each : File.Kernels)
      Known.Costs[Known.keyOf(Each)] = costOf(Each);
  Known.write();
}

void applyBaseline(RunResult &Run, const std::string &Path, std::optional<double> MostRegression) {
  Baseline Known(Path);
  Known.read();
  // Of several that look alike, the last in the file are taken for the new ones.
  std::vector<Finding *> InOrder;
  InOrder.reserve(Run.Findings.size());
  for (Finding &Each : Run.Findings)
    InOrder.push_back(&Each);
  std::ranges::stable_sort(InOrder, {}, [](const Finding *Each) {
    return std::pair(Each->Level == Severity::Note, Each->Range);
  });
  for (Finding *Each : InOrder) {
    if (const auto Entry = Known.Findings.find(Known.keyOf(*Each));
        Entry != Known.Findings.end() && Entry->second-- > 0) {
      Run.Accepted += Each->Level == Severity::Note ? 0 : 1;
      Each->Rule.clear();
    }
  }
  std::erase_if(Run.Findings, [](const Finding &Each) { return Each.Rule.empty(); });

  Known.survey(Run);
  for (const auto &[Key, Left] : Known.Findings)
    if (Left > 0 && Known.covers(Key.File, Key.Kernel, Key.Rule))
      Run.Remarks.push_back(fmt::format("stale in the baseline: {} at {} in {}", Key.Rule,
                                        inQuotes(Key.Code), Key.File));
  std::vector<Finding> Dearer;
  double Foreign = 0;
  for (FileResult &File : Run.Files) {
    File.Accepted = !File.Errors.empty() && llvm::none_of(Run.Findings, [&](const Finding &Each) {
      return Each.Rule == "compile-error" && llvm::is_contained(File.Errors, Each.Range);
    });
    for (const KernelSummary &Each : File.Kernels) {
      const auto Before = Known.Costs.find(Known.keyOf(Each));
      if (!MostRegression || Before == Known.Costs.end())
        continue;
      if (Before->second.Model != Each.Model)
        ++Foreign;
      else if (std::optional<Finding> Found = regressionOf(Each, Before->second, *MostRegression))
        Dearer.push_back(std::move(*Found));
    }
  }
  if (Foreign > 0)
    Run.Remarks.push_back(fmt::format("not compared, since priced by another model: {} in the "
                                      "baseline; write it again with --write-baseline",
                                      counted(Foreign, "cost")));
  Run.Findings.insert(Run.Findings.begin(), Dearer.begin(), Dearer.end());
}

} // namespace kernlint
