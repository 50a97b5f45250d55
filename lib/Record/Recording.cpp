#include "kernlint/Record/Recording.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Images.h"
#include "kernlint/Core/Numbers.h"
#include "kernlint/System/Files.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <set>

namespace kernlint {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;
using Kind = RecordedArgument::Kind;

constexpr int FormatVersion = 2;
constexpr uint64_t MostBytes = 256 << 20;

Json toJson(const Extent &Size) { return sidesOf(Size); }

Extent extentFrom(const Json &Sizes) {
  return parseExtent(fmt::to_string(fmt::join(Sizes.get<std::vector<int64_t>>(), ",")),
                     MaxLaunchItems);
}

Json toJson(const RecordedArgument &Each) {
  Json Out;
  if (Each.Is == Kind::Value)
    Out["value"] = std::vector<uint8_t>(Each.Value.begin(), Each.Value.end());
  else if (Each.Is == Kind::Image)
    Out["image"] = toString(Each.Image);
  else if (Each.Is == Kind::Sampler)
    Out["sampler"] = Each.Sampler;
  else if (Each.Is != Kind::Unknown)
    Out[Each.Is == Kind::Local ? "local" : "buffer"] = Each.Bytes;
  if (Each.SameAs)
    Out["same_as"] = *Each.SameAs;
  if (Each.Shift)
    Out["shift"] = Each.Shift;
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
  } else if (In.contains("image")) {
    Each = {.Is = Kind::Image, .Image = parseImage(In.at("image"))};
  } else if (In.contains("sampler")) {
    Each = {.Is = Kind::Sampler, .Sampler = In.at("sampler").get<uint8_t>()};
  }
  if (In.contains("shift"))
    Each.Shift = std::clamp(In.at("shift").get<int64_t>(), -MaxLaunchItems, MaxLaunchItems);
  if (In.contains("same_as"))
    Each.SameAs = In.at("same_as").get<uint32_t>();
  return Each;
}

Json toJson(const RecordedLaunch &Each) {
  Json Out = {{"kernel", Each.Kernel},
              {"count", Each.Count},
              {"global", toJson(Each.Global)},
              {"local", Each.Local ? toJson(*Each.Local) : Json()},
              {"offset", toJson(Extent{Each.Offset.value(), Each.Global.Dimensions})},
              {"arguments", Json::array()}};
  for (const RecordedArgument &Argument : Each.Arguments)
    Out["arguments"].push_back(toJson(Argument));
  for (const auto &[Number, Name] : Each.Parts)
    Out["arguments"][Number]["contents"] = Name;
  if (!Each.Seconds.empty()) {
    Out["device"] = Each.Device;
    Out["seconds"] = Each.Seconds;
  }
  return Out;
}

/// Version 1 says only whether there was one.
std::optional<Index> offsetFrom(const Json &Launch) {
  if (!Launch.contains("offset"))
    return Launch.at("has_offset") ? std::nullopt : std::optional(Index{});
  LaunchOptions Read;
  Read.take("--offset",
            fmt::to_string(fmt::join(Launch.at("offset").get<std::vector<int64_t>>(), ",")));
  return Read.Offset;
}

RecordedLaunch launchFrom(const Json &In) {
  RecordedLaunch Each{.Kernel = In.at("kernel"),
                      .Global = extentFrom(In.at("global")),
                      .Offset = offsetFrom(In),
                      .Count = In.at("count")};
  if (!In.at("local").is_null())
    Each.Local = extentFrom(In.at("local"));
  for (const Json &Argument : In.at("arguments")) {
    if (Argument.contains("contents"))
      Each.Parts[Each.Arguments.size()] = Argument.at("contents");
    Each.Arguments.push_back(argumentFrom(Argument));
  }
  Each.Device = In.value("device", "");
  Each.Seconds = In.value("seconds", std::vector<double>());
  return Each;
}

} // namespace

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
    if (!Each.Headers.empty())
      Out["programs"].back()["headers"] = Each.Headers;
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
    if (In.at("format_version") != 1 && In.at("format_version") != FormatVersion)
      throw Error("its format_version is {}, and this kernlint reads 1 to {}",
                  In.at("format_version").dump(), FormatVersion);
    Recording Result{In.at("command").get<std::vector<std::string>>()};
    for (const Json &Folder : In.at("folders"))
      Result.Folders.push_back(Anchored(Folder));
    for (const Json &Each : In.at("programs")) {
      Result.Programs.push_back(
          {Each.at("source").is_null() ? "" : Each.at("source").get<std::string>(),
           Each.at("options"), Anchored(Each.at("folder"))});
      if (Each.contains("headers"))
        Each.at("headers").get_to(Result.Programs.back().Headers);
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
