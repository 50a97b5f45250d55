// An open file, and the answers that the server gives about it.
#pragma once

#include "kernlint/Core/Result.h"

#include <nlohmann/json.hpp>

namespace kernlint {

using Json = nlohmann::json;

/// What the editor said it can take.
struct Client {
  bool RelatedInformation = false;
  bool Markdown = false;
  bool ActionLiterals = false;
};

struct Document {
  /// Diagnostics come first, since the numbers and the fixes take longer.
  enum class Known : uint8_t { Nothing, Findings, Everything };

  std::string Uri;
  std::string Path;
  std::string Text;
  Json Version;
  Known Has = Known::Nothing;
  RunResult Result;
  /// The files on disk that the result rests on, each with its time and size.
  std::map<std::string, std::string> Stamps;
};

std::string pathOf(const std::string &Uri);
/// Any other document, such as an old version from git, stands in for no file but its own.
inline bool isOnDisk(const std::string &Uri) { return Uri.starts_with("file:"); }

/// Turns kernlint's ranges, which count code points from 1, into the protocol's UTF-16 units from
/// 0.
class Positions {
public:
  explicit Positions(const Document &Open) : Open(Open) {}

  Json range(const SourceRange &Range);
  Json location(const SourceRange &Range);
  /// Whether it is in the document, and meets the protocol's range.
  bool meets(const SourceRange &Range, const Json &Other);
  std::string_view line(const std::string &File, unsigned Number);

private:
  Json position(const std::string &File, unsigned Line, unsigned Column);

  const Document &Open;
  std::map<std::string, std::vector<std::string_view>> Lines;
};

Json diagnostics(const Document &Open, const Client &Editor);
Json codeActions(const Document &Open, const Client &Editor, const Json &Asked);
Json hover(const Document &Open, const Client &Editor, const Json &Asked);
Json inlayHints(const Document &Open, const Client &Editor, const Json &Asked);

} // namespace kernlint
