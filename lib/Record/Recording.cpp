#include "kernlint/Record/Recording.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Job/Job.h"
#include "kernlint/System/Files.h"

#include <nlohmann/json.hpp>

#include <cstring>
#include <filesystem>
#include <set>

namespace kernlint {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;
using Kind = RecordedArgument::Kind;

constexpr int FormatVersion = 1;
constexpr uint64_t MostBytes = 256 << 20;

Json toJson(const Extent &Size) {
  return std::vector(Size.Size.begin(), Size.Size.begin() + Size.Dimensions);
}

Extent extentFrom(const Json &Sizes) {
  return parseExtent(fmt::to_string(fmt::join(Sizes.get<std::vector<int64_t>>(), ",")),
                     MaxLaunchItems);
}

Json toJson(const RecordedArgument &Each) {
  Json Out;
  if (Each.Is == Kind::Value)
    Out["value"] = std::vector<uint8_t>(Each.Value.begin(), Each.Value.end());
  else if (Each.Is != Kind::Unknown)
    Out[Each.Is == Kind::Local ? "local" : "buffer"] = Each.Bytes;
  if (Each.SameAs)
    Out["same_as"] = *Each.SameAs;
  return Out;
}

RecordedArgument argumentFrom(const Json &In) {
  RecordedArgument Each;
  if (In.contains("value")) {
    const auto Bytes = In.at("value").get<std::vector<uint8_t>>();
    Each = {Kind::Value, {Bytes.begin(), Bytes.end()}};
  } else if (In.contains("local") || In.contains("buffer")) {
    Each.Is = In.contains("local") ? Kind::Local : Kind::Buffer;
    Each.Bytes = In.at(Each.Is == Kind::Local ? "local" : "buffer");
  }
  if (In.contains("same_as"))
    Each.SameAs = In.at("same_as").get<uint32_t>();
  return Each;
}

Json toJson(const RecordedLaunch &Each) {
  Json Out = {{"kernel", Each.Kernel},         {"count", Each.Count},
              {"global", toJson(Each.Global)}, {"local", Each.Local ? toJson(*Each.Local) : Json()},
              {"has_offset", Each.HasOffset},  {"arguments", Json::array()}};
  for (const RecordedArgument &Argument : Each.Arguments)
    Out["arguments"].push_back(toJson(Argument));
  return Out;
}

RecordedLaunch launchFrom(const Json &In) {
  RecordedLaunch Each{.Kernel = In.at("kernel"),
                      .Global = extentFrom(In.at("global")),
                      .HasOffset = In.at("has_offset"),
                      .Count = In.at("count")};
  if (!In.at("local").is_null())
    Each.Local = extentFrom(In.at("local"));
  for (const Json &Argument : In.at("arguments"))
    Each.Arguments.push_back(argumentFrom(Argument));
  return Each;
}

std::string numberAt(const char *Bytes, const Parameter &Formal) {
  uint64_t Bits = 0;
  std::memcpy(&Bits, Bytes, Formal.ElementBytes);
  const unsigned Unused = 64 - 8 * Formal.ElementBytes;
  if (Formal.Is == Parameter::Role::Unsigned)
    return fmt::to_string(Bits);
  if (Formal.Is == Parameter::Role::Signed)
    return fmt::to_string(static_cast<int64_t>(Bits << Unused) >> Unused);
  const double Real = loadReal(Bytes, Formal.ElementBytes);
  return Formal.ElementBytes == 8 ? fmt::to_string(Real) : fmt::to_string(static_cast<float>(Real));
}

} // namespace

std::optional<LaunchOptions> appliedTo(const RecordedLaunch &Seen,
                                       const KernelDeclaration &Declared) {
  if (Seen.Kernel != Declared.Name || Seen.Arguments.size() != Declared.Parameters.size())
    return std::nullopt;
  LaunchOptions Launch{Seen.Global, Seen.Local};
  for (size_t I = 0; I < Seen.Arguments.size(); ++I) {
    const RecordedArgument &Given = Seen.Arguments[I];
    const Parameter &Formal = Declared.Parameters[I];
    if (Formal.Is <= Parameter::Role::Float &&
        Given.Value.size() >= size_t{Formal.Components} * Formal.ElementBytes) {
      std::string &Text = Launch.Arguments[Formal.Name];
      for (size_t Part = 0; Part < Formal.Components; ++Part)
        Text += (Part ? "," : "") + numberAt(&Given.Value[Part * Formal.ElementBytes], Formal);
    }
    if (Formal.Is != Parameter::Role::Pointer)
      continue;
    // The analysis counts ids from 0, so with an offset it would misjudge a buffer's ends.
    if (Given.Bytes >= Formal.ElementBytes && Given.Bytes < uint64_t{1} << 40 &&
        (Given.Is == Kind::Local || !Seen.HasOffset))
      Launch.Buffers[Formal.Name] =
          static_cast<int64_t>((Given.Bytes + Formal.ElementBytes - 1) / Formal.ElementBytes);
    if (Given.SameAs && *Given.SameAs < I)
      Launch.Aliases.emplace_back(Declared.Parameters[*Given.SameAs].Name, Formal.Name);
  }
  return Launch;
}

std::vector<std::string> Recording::withoutSource() const {
  std::set<std::string> Names;
  for (const RecordedProgram &Each : Programs)
    for (const RecordedLaunch &Launch : Each.Launches)
      if (Each.Source.empty())
        Names.insert(Launch.Kernel);
  return {Names.begin(), Names.end()};
}

void saveRecording(const Recording &Subject, const std::string &Path) {
  const auto Portable = [Home = fs::path(realPath(Path)).parent_path()](const std::string &Folder) {
    return fs::path(realPath(Folder)).lexically_relative(Home).string();
  };
  Json Out = {{"format_version", FormatVersion},
              {"command", Subject.Command},
              {"folders", Json::array()},
              {"programs", Json::array()}};
  for (const std::string &Folder : Subject.Folders)
    Out["folders"].push_back(Portable(Folder));
  for (const RecordedProgram &Each : Subject.Programs) {
    Json Launches = Json::array();
    for (const RecordedLaunch &Launch : Each.Launches)
      Launches.push_back(toJson(Launch));
    Out["programs"].push_back({{"source", Each.Source.empty() ? Json() : Json(Each.Source)},
                               {"options", Each.Options},
                               {"folder", Portable(Each.Folder)},
                               {"launches", std::move(Launches)}});
  }
  writeFile(Path, Out.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
}

Recording parseRecording(const std::string &Text, const std::string &Path) {
  const auto Anchored = [Home = fs::path(realPath(Path)).parent_path()](const std::string &Folder) {
    return shortPath(Home / Folder);
  };
  try {
    const Json In =
        Json::parse(Text, [](int Depth, Json::parse_event_t, Json &) { return Depth < 16; });
    if (In.at("format_version") != FormatVersion)
      throw Error("its format_version is {}, and this kernlint reads {}",
                  In.at("format_version").dump(), FormatVersion);
    Recording Result{In.at("command").get<std::vector<std::string>>()};
    for (const Json &Folder : In.at("folders"))
      Result.Folders.push_back(Anchored(Folder));
    for (const Json &Each : In.at("programs")) {
      Result.Programs.push_back(
          {Each.at("source").is_null() ? "" : Each.at("source").get<std::string>(),
           Each.at("options"), Anchored(Each.at("folder"))});
      for (const Json &Launch : Each.at("launches"))
        Result.Programs.back().Launches.push_back(launchFrom(Launch));
    }
    return Result;
  } catch (const std::exception &Failure) {
    throw Error("'{}' is not a recording that can be read: {}", Path, Failure.what());
  }
}

Recording loadRecording(const std::string &Path) {
  return parseRecording(readFile(Path, MostBytes), Path);
}

} // namespace kernlint
