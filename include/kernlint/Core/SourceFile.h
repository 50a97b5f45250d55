// A program's text, which need not be a file's: it may come out of a host program's strings, or be
// pasted together from several files.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace kernlint {

/// From `Offset` up to the next stretch, the text follows an origin byte for byte.
struct Stretch {
  size_t Offset = 0;
  size_t Origin = 0;
  size_t OriginOffset = 0;

  bool operator==(const Stretch &) const = default;
};

struct SourceFile {
  std::string Path;
  std::string Text;
  /// In rising order from offset 0. With none, the text is that of `Path`.
  std::vector<Stretch> Stretches;
  std::vector<SourceFile> Origins;
  /// The host fills in blanks before it builds this text, so an error in it proves nothing.
  bool IsTemplate = false;

  /// The stretch that starts at this byte, had one been cut there.
  Stretch stretchAt(size_t Offset) const;
  /// The same, kept within its origin's text.
  Stretch originOf(size_t Offset) const;
  /// Adds a stretch, unless the last one runs on into it.
  void mark(const Stretch &Next);
  bool operator==(const SourceFile &) const = default;
};

} // namespace kernlint
