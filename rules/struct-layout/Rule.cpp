#include "kernlint/Rules/Check.h"

#include <bit>

namespace kernlint {
namespace {

/// No memory system gains from aligning an element beyond this.
constexpr int64_t WidestAlignment = 64;

void judge(Check &C) {
  for (const Parameter &Each : C.Kernel.Declared.Parameters) {
    if (!Each.Struct || Each.Memory == Space::Private)
      continue;
    const StructLayout &Layout = *Each.Struct;
    const auto Wanted = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(Layout.Bytes)));
    if (Layout.ReorderedBytes < Layout.Bytes)
      C.remark({Layout.Declaration}, fmt::format("{} of the {} bytes of '{}' are padding",
                                                 Layout.Padding, Layout.Bytes, Layout.Name))
          .note(fmt::format("it is the element type of '{}'", Each.Name), Each.Range)
          .help(fmt::format("order its fields from the widest to the narrowest, which makes it {} "
                            "bytes, and change the host to match",
                            Layout.ReorderedBytes));
    else if (Wanted <= WidestAlignment && Layout.Alignment < Wanted)
      C.remark({Layout.Declaration},
               fmt::format(
                   "'{}' is {} bytes but aligned to only {}, so an element takes several accesses",
                   Layout.Name, Layout.Bytes, Layout.Alignment))
          .note(fmt::format("it is the element type of '{}'", Each.Name), Each.Range)
          .help(fmt::format("add __attribute__((aligned({}))), and change the host to match",
                            Wanted));
  }
}

} // namespace

extern const RuleDefinition StructLayout{
    RuleGroup::Performance, RuleDefinition::Runs::OnFpgaOrByName, judge,
    "no run can add to it, since the layout follows from the source"};

} // namespace kernlint
