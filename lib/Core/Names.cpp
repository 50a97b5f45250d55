// The names of enumerators. Programs read these, so they never change.
#include "kernlint/Core/Result.h"

namespace kernlint {
namespace {

template <typename Enum, size_t Count>
const char *pick(Enum Value, const char *const (&Names)[Count]) {
  return Names[static_cast<size_t>(Value)];
}

} // namespace

const char *toString(Verdict Value) {
  return pick(Value, {"confirmed", "refuted", "inconclusive"});
}
const char *nameFence(Space Memory) {
  return Memory == Space::Local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
}

const char *toString(Space Memory) {
  return pick(Memory, {"global", "local", "constant", "image", "private"});
}
const char *toString(AccessKind Kind) { return pick(Kind, {"load", "store", "atomic"}); }
const char *toString(Basis Value) {
  return pick(Value, {"exact", "estimated", "assumed", "data-dependent"});
}
const char *toString(Scope Value) { return pick(Value, {"item", "warp", "group", "launch"}); }
const char *toString(Severity Level) { return pick(Level, {"note", "warning", "error"}); }
const char *toString(FileStatus Status) {
  return pick(Status, {"analyzed", "assumed", "skipped", "failed"});
}
const char *toString(BarrierSummary::Reach Reach) {
  return pick(Reach, {"all", "all-sampled", "some", "none"});
}

} // namespace kernlint
