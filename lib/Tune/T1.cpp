#include "T1.h"

#include "Python.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Files.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

namespace kernlint {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr uint64_t MostBytes = 4 << 20;

/// A number may stand where the format has an expression.
std::string textOf(const json &Value) {
  return Value.is_string() ? Value.get<std::string>() : Value.dump();
}

/// As Kernel Tuner looks for it.
std::string kernelFile(const std::string &Named, const fs::path &Input) {
  for (const fs::path &Folder : {fs::path(), Input.parent_path(), Input.parent_path() / ".."})
    if (fs::is_regular_file(Folder / Named))
      return (Folder / Named).lexically_normal();
  throw Error("there is no kernel file {}", inQuotes(Named));
}

/// "float4" has 16.
unsigned bytesOf(const json &Argument) {
  static const std::map<std::string, unsigned> Reals = {{"half", 2}, {"float", 4}, {"double", 8}};
  const std::string Type = Argument.at("Type");
  const size_t Digits = std::min(Type.find_first_of("123468"), Type.size());
  const unsigned Number = Digits < Type.size() ? std::stoul(Type.substr(Digits)) : 1;
  const auto Real = Reals.find(Type.substr(0, Digits));
  return Real != Reals.end() ? Real->second * Number
                             : Argument.value("TypeSize", std::max(1U, Number / 8));
}

/// Where a problem's size is given, Kernel Tuner goes by that and not by GlobalSize.
void readLaunch(const json &Kernel, const PythonNames &Names, LaunchOptions &Launch) {
  const auto Problem = Names.find("ProblemSize");
  std::vector<std::string> Global;
  std::vector<std::string> Local;
  for (const std::string Side : {"X", "Y", "Z"}) {
    const auto Read = [&](const char *Key) {
      return fmt::format("(long)({})", toC(textOf(Kernel.at(Key).value(Side, json(1))), Names));
    };
    const std::string &Items = Local.emplace_back(Read("LocalSize"));
    if (Problem == Names.end()) {
      const bool CountsGroups = Kernel.value("GlobalSizeType", "OpenCL") != "OpenCL";
      Global.push_back(Read("GlobalSize") + (CountsGroups ? " * " + Items : ""));
      continue;
    }
    std::vector<std::string> Divisors;
    for (const json &Each : Kernel.value("GridDiv" + Side, json::array()))
      Divisors.push_back(fmt::format("(long)({})", toC(textOf(Each), Names)));
    Global.push_back(
        fmt::format("({0} + {1} - 1) / ({1}) * {2}",
                    Global.size() < Problem->second.size() ? Problem->second[Global.size()] : "1",
                    Divisors.empty() ? Items : fmt::to_string(fmt::join(Divisors, " * ")), Items));
  }
  Launch.take("--global", fmt::to_string(fmt::join(Global, ",")));
  Launch.take("--local", fmt::to_string(fmt::join(Local, ",")));
}

void readBudget(const json &Input, TuneOptions &Wanted) {
  for (const json &Each : Wanted.Budget ? json::array() : Input.value("Budget", json::array())) {
    const double Value = Each.at("BudgetValue");
    const double Count = Each.at("Type") == "ConfigurationFraction"
                             ? Value * static_cast<double>(Wanted.Space.size())
                             : Value;
    // A limit on time would make the result hang on the machine.
    if (Each.at("Type") != "TuningDuration")
      Wanted.Budget = static_cast<unsigned>(std::clamp(Count, 1.0, 1e6));
  }
}

std::string read(const std::string &Path, LintOptions &Options, TuneOptions &Wanted) {
  const json Input = json::parse(readFile(Path, MostBytes));
  const json &Kernel = Input.at("KernelSpecification");
  if (Kernel.at("Language") != "OpenCL")
    throw Error("its kernel is in {}, and kernlint reads only OpenCL",
                textOf(Kernel.at("Language")));

  PythonNames Names;
  SearchSpace Space;
  for (const json &Each : Input.at("ConfigurationSpace").at("TuningParameters")) {
    const auto Given =
        std::ranges::find(Wanted.Space.Axes, Each.at("Name").get<std::string>(), &Axis::Name);
    Space.Axes.push_back(Given != Wanted.Space.Axes.end()
                             ? *Given
                             : Axis{Each.at("Name"), listFromPython(textOf(Each.at("Values")))});
    Names[Space.Axes.back().Name] = Space.Axes.back().Values;
  }
  std::ranges::copy_if(Wanted.Space.Axes, std::back_inserter(Space.Axes),
                       [&](const Axis &Each) { return !Names.contains(Each.Name); });
  if (const json Size = Kernel.value("ProblemSize", json()); !Size.is_null())
    for (const json &Each : Size.is_array() ? Size : json::array({Size}))
      Names["ProblemSize"].push_back(fmt::format("(long)({})", toC(textOf(Each), Names)));
  for (const json &Each : Input.at("ConfigurationSpace").value("Conditions", json::array()))
    Space.Conditions.push_back({Each.at("Expression"), toC(Each.at("Expression"), Names)});
  std::ranges::copy(Wanted.Space.Conditions, std::back_inserter(Space.Conditions));
  Wanted.Space = std::move(Space);
  readBudget(Input, Wanted);

  LaunchOptions Launch;
  readLaunch(Kernel, Names, Launch);
  Launch.override(Options.Launch);
  Options.Launch = std::move(Launch);
  for (const json &Each : Kernel.value("Arguments", json::array())) {
    if (Each.at("MemoryType") == "Scalar")
      Wanted.Scalars.push_back(Each.contains("FillValue") ? textOf(Each["FillValue"]) : "");
    else if (Each.at("MemoryType") != "Symbol")
      Wanted.BufferBytes.push_back(
          Each.contains("Size")
              ? fmt::format("(long)({}) * {}", toC(textOf(Each["Size"]), Names), bytesOf(Each))
              : "");
  }
  BuildOptions Build{.Macros = {"-Dkernel_tuner=1"}};
  for (const json &Each : Kernel.value("CompilerOptions", json::array()))
    Build.takeAll(Each.get<std::string>(), /*Accepted=*/true);
  Build.append(Options.Build);
  Options.Build = std::move(Build);
  if (Options.Kernels.empty())
    Options.Kernels = {Kernel.at("KernelName")};
  return kernelFile(Kernel.at("KernelFile"), Path);
}

} // namespace

std::string readT1(const std::string &Path, LintOptions &Options, TuneOptions &Wanted) {
  try {
    const std::string Kernel = read(Path, Options, Wanted);
    refuseLinkOut(Kernel);
    return Kernel;
  } catch (const json::exception &Failure) {
    const std::string_view Why = Failure.what();
    throw Error("{}: it is not a T1 file: {}", Path, Why.substr(Why.find(' ') + 1));
  } catch (const Error &Failure) {
    throw Error("{}: {}", Path, Failure.what());
  }
}

void passByPosition(const TuneOptions &Wanted, const Signature &Kernel, LaunchOptions &Launch) {
  if (Wanted.Scalars.empty() && Wanted.BufferBytes.empty())
    return;
  if (Wanted.Scalars.size() != Kernel.Scalars.size() ||
      Wanted.BufferBytes.size() != Kernel.Pointers.size())
    throw UsageError("the T1 file passes {} and {}, and '{}' takes {} and {}",
                     counted(static_cast<double>(Wanted.Scalars.size()), "scalar"),
                     counted(static_cast<double>(Wanted.BufferBytes.size()), "buffer"), Kernel.Name,
                     Kernel.Scalars.size(), Kernel.Pointers.size());
  LaunchOptions Passed;
  for (size_t I = 0; I < Kernel.Scalars.size(); ++I)
    if (!Wanted.Scalars[I].empty())
      Passed.take("--arg", fmt::format("{}={}", Kernel.Scalars[I], Wanted.Scalars[I]));
  for (size_t I = 0; I < Kernel.Pointers.size(); ++I)
    if (!Wanted.BufferBytes[I].empty())
      Passed.take("--buffer",
                  fmt::format("{0}={1} / sizeof(*{0})", Kernel.Pointers[I], Wanted.BufferBytes[I]));
  Passed.override(Launch);
  Launch = std::move(Passed);
}

} // namespace kernlint
