// What the JSON of all the commands shares. Programs read it: fields may be added, but never
// renamed or removed.
#pragma once

#include "kernlint/Core/Result.h"

#include <nlohmann/json.hpp>

namespace kernlint::json {

using Json = nlohmann::ordered_json;

Json toJson(const SourceRange &Range);
Json toJson(const Launch &Run);
Json toJson(const Timing &Time);
Json toJson(const Finding &Each);

/// The version and the tool, to which a command adds its own.
Json header();
std::string textOf(const Json &Whole);

} // namespace kernlint::json
