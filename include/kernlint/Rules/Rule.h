#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace kernlint {

class Check;

enum class RuleGroup : uint8_t { Correctness, Performance, Portability };

const char *toString(RuleGroup Group);

/// What a folder under rules/ defines, under the folder's name in CamelCase.
struct RuleDefinition {
  enum class Runs : uint8_t {
    Always,
    WithWarps, ///< On any target but an FPGA.
    OnFpga,
    OnFpgaOrByName, ///< On other targets, only if it is selected by its id.
  };
  RuleGroup Group = RuleGroup::Correctness;
  Runs When = Runs::Always;
  /// Null for a rule whose findings come from the front end, or from a run.
  void (*Judge)(Check &) = nullptr;
  /// For its findings that make no claim.
  const char *WhyUnconfirmed = "no run can show it";
  /// Its findings without a price say that the launch would fail, so they count as correctness too.
  bool FindsRefusals = false;
  /// Its cure leaves less to do, which lowers the roofline as well.
  bool SavesWork = false;
};

struct Rule {
  std::string_view Id;
  /// Markdown: a title, a one-line summary, and then the explanation.
  std::string_view Page;
  const RuleDefinition &Does;

  std::string_view summary() const;
};

/// In the order of their ids.
std::span<const Rule> allRules();

/// Throws `Error` if there is none.
const Rule &ruleNamed(std::string_view Id);

} // namespace kernlint
