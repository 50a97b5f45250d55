#include "Revision.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Process.h"
#include "kernlint/System/Streams.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <optional>

namespace kernlint {
namespace {

using llvm::StringRef;

/// Empty if git fails.
std::optional<std::string> git(std::vector<std::string> Words, uint64_t MostBytes = UINT64_MAX) {
  const std::optional<std::string> Program = findProgram("git");
  if (!Program)
    throw Error("comparing revisions needs git, which is not installed");
  Words.insert(Words.begin(), *Program);
  const Subprocess Git(std::move(Words), "", /*Descriptor=*/1);
  const std::optional<std::string> Output = readToEnd(Git.output(), MostBytes);
  if (!Output)
    throw Error("a file of the revision is larger than the limit of {}", byteSize(MaxSourceBytes));
  return Git.awaitEnd().Status == 0 ? Output : std::nullopt;
}

/// The last part of each path that a directive holds.
std::vector<std::string> namesIn(StringRef Text) {
  std::vector<std::string> Names;
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (!Line.contains('#'))
      continue;
    while (
        !(Line = Line.drop_until([](char Byte) { return Byte == '"' || Byte == '<'; })).empty()) {
      const StringRef Path =
          Line.drop_front().take_until([](char Byte) { return Byte == '"' || Byte == '>'; });
      Names.push_back(llvm::sys::path::filename(Path).str());
      Line = Line.substr(Path.size() + 2);
    }
  }
  return Names;
}

} // namespace

Revision::Revision(const std::string &Name) : Name(Name), Top(checkoutOf(realPath("."))) {
  if (Top.empty())
    throw Error("{} is taken for a revision, and this folder is in no git checkout",
                inQuotes(Name));
  const std::optional<std::string> Listing =
      git({"ls-tree", "-r", "-z", "--full-tree", "--end-of-options", Name});
  if (!Listing)
    throw Error("git knows no revision {}", inQuotes(Name));
  for (const StringRef Entry : llvm::split(*Listing, '\0'))
    // Links and submodules have other modes, and are left as they are on the disk.
    if (const auto [Head, Path] = Entry.split('\t'); Head.starts_with("100"))
      Objects[Top + '/' + Path.str()] = Head.rsplit(' ').second;
}

std::string Revision::placeOf(const std::string &Typed) const {
  if (Objects.contains(realPath(Typed)))
    return Typed;
  if (const std::string FromTop = realPath(Top + '/' + Typed); Objects.contains(FromTop))
    return shortPath(FromTop);
  throw Error("revision {} has no file {}", inQuotes(Name), inQuotes(Typed));
}

std::string Revision::textOf(const std::string &Path) const {
  if (std::optional<std::string> Text = git({"cat-file", "blob", Objects.at(Path)}, MaxSourceBytes))
    return std::move(*Text);
  throw Error("git cannot read {} in revision {}", inQuotes(shortPath(Path)), inQuotes(Name));
}

std::map<std::string, std::string> Revision::filesNamedIn(std::vector<std::string> Texts) const {
  std::multimap<std::string, std::string> Unread;
  for (const auto &Entry : Objects)
    Unread.emplace(llvm::sys::path::filename(Entry.first), Entry.first);
  std::map<std::string, std::string> Files;
  for (size_t I = 0; I < Texts.size(); ++I)
    for (const std::string &Named : namesIn(Texts[I]))
      while (const auto Next = Unread.extract(Named))
        Texts.push_back(Files[Next.mapped()] = textOf(Next.mapped()));
  return Files;
}

} // namespace kernlint
