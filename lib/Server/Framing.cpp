#include "Framing.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Lines.h"
#include "kernlint/Core/Words.h"

#include <charconv>
#include <strings.h>

namespace kernlint {

std::optional<std::string> Unframer::next() {
  constexpr size_t LongestHeader = 4096;
  constexpr size_t LongestBody = 128 << 20;
  constexpr std::string_view Key = "Content-Length:";
  const std::string_view Head = std::string_view(Pending).substr(0, LongestHeader);
  const size_t End = Head.find("\r\n\r\n");
  if (End == Head.npos && Head.size() < LongestHeader)
    return std::nullopt;
  size_t Length = SIZE_MAX;
  for (const std::string_view Line : linesOf(Head.substr(0, End)))
    if (const std::string Field = withoutSpace(Line);
        strncasecmp(Field.c_str(), Key.data(), Key.size()) == 0)
      std::from_chars(Field.data() + Key.size(), Field.data() + Field.size(), Length);
  if (End == Head.npos || Length > LongestBody)
    throw Error("a message has no Content-Length, or one over {}", byteSize(LongestBody));
  if (Pending.size() < End + 4 + Length)
    return std::nullopt;
  std::string Body = Pending.substr(End + 4, Length);
  Pending.erase(0, End + 4 + Length);
  return Body;
}

std::string framed(const std::string &Body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", Body.size(), Body);
}

} // namespace kernlint
