#include "Patterns.h"

#include "kernlint/Host/Tokens.h"
#include "kernlint/System/Files.h"
#include "kernlint/System/Glob.h"

#include "llvm/ADT/StringExtras.h"

#include <ranges>

namespace kernlint {
namespace {

namespace fs = std::filesystem;

/// Tracks every part that the path so far may have reached, so that no pattern takes long.
bool fits(const std::vector<std::string> &Parts, const fs::path &Path) {
  std::vector<bool> Reached(Parts.size() + 1);
  Reached[0] = true;
  for (const fs::path &Name : Path) {
    std::vector<bool> Next(Reached.size());
    for (size_t I = 0; I < Parts.size(); ++I) {
      if (Reached[I] && Parts[I] == "**")
        Next[I] = Next[I + 1] = Reached[I + 1] = true;
      else if (Reached[I] && matchesGlob(Parts[I], Name.native()))
        Next[I + 1] = true;
    }
    Reached = std::move(Next);
  }
  return Reached.back();
}

} // namespace

void Patterns::add(const std::string &Pattern, const fs::path &Folder) {
  llvm::StringRef Text = Pattern;
  Rule Added{
      .Folder = Folder, .Negated = Text.consume_front("!"), .FoldersOnly = Text.consume_back("/")};
  if (!Text.contains('/'))
    Added.Parts.emplace_back("**");
  for (const llvm::StringRef Part : llvm::split(Text, '/')) {
    if (Part == ".." && Added.Parts.empty())
      Added.Folder = Added.Folder.parent_path();
    else if (!Part.empty() && Part != ".")
      Added.Parts.push_back(Part.str());
  }
  Rules.push_back(std::move(Added));
}

void Patterns::addGitignoreOf(const fs::path &Folder) {
  std::error_code Failure;
  if (!fs::is_regular_file(Folder / ".gitignore", Failure))
    return;
  const std::string Text = readFile(Folder / ".gitignore");
  for (llvm::StringRef Line : llvm::split(Text, '\n')) {
    Line.consume_front(ByteOrderMark);
    if (Line = Line.rtrim(" \r"); !Line.empty() && !Line.starts_with("#"))
      add(Line.str() + (Line.ends_with("\\") ? " " : ""), Folder);
  }
}

bool Patterns::match(const fs::path &Path, bool IsFolder) const {
  for (const Rule &Each : llvm::reverse(Rules)) {
    const fs::path Inside = Path.lexically_relative(Each.Folder);
    if ((IsFolder || !Each.FoldersOnly) && !Inside.empty() && Inside != "." &&
        *Inside.begin() != ".." && fits(Each.Parts, Inside))
      return !Each.Negated;
  }
  return false;
}

bool Patterns::cover(const fs::path &File) const {
  for (fs::path Each = File; !Rules.empty() && Each.has_relative_path(); Each = Each.parent_path())
    if (match(Each, Each != File))
      return true;
  return false;
}

} // namespace kernlint
