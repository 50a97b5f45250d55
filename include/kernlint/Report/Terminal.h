// Text for terminals: inert, coloured and aligned.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernlint {

/// Replaces control characters, so that a file's name or text cannot drive the terminal. Those that
/// hide or reorder text are spelt out, as in <U+202E>.
std::string inert(std::string_view Text);

/// The same JSON, with the characters that `inert` would replace written as escapes.
std::string inertJson(std::string_view Json);

/// A line of code without its indent, cut short if it is long.
std::string excerptOf(std::string_view Line);

/// Columns, each as wide as its widest cell.
class Table {
public:
  /// One letter for each column: 'r' aligns it to the right. Any further ones are left-aligned.
  explicit Table(std::string Alignment = "") : Alignment(std::move(Alignment)) {}

  void add(std::vector<std::string> Cells);
  size_t rows() const { return Rows.size(); }
  std::string render(std::string_view Indent) const;
  /// Indented, after an empty line; or nothing, if it has only its headings.
  std::string asSection() const { return rows() > 1 ? '\n' + render("  ") : ""; }

private:
  std::string Alignment;
  std::vector<std::vector<std::string>> Rows;
};

} // namespace kernlint
