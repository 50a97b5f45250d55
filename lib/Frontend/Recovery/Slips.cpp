#include "Recovery/Slips.h"

namespace kernlint {
namespace {

/// A letter more, less or different, or two swapped, in any case.
bool isOneEditAway(llvm::StringRef Name, llvm::StringRef Other) {
  if (Name == Other)
    return false;
  if (Name.edit_distance_insensitive(Other, /*AllowReplacements=*/true, /*MaxEditDistance=*/1) <= 1)
    return true;
  const size_t At = std::ranges::mismatch(Name, Other).in1 - Name.begin();
  return Name.size() == Other.size() && At + 1 < Name.size() && Name[At] == Other[At + 1] &&
         Name[At + 1] == Other[At] && Name.drop_front(At + 2) == Other.drop_front(At + 2);
}

} // namespace

bool isMisspelt(const std::string &Name, const Attempt &Made) {
  // Shorter names are all alike.
  constexpr size_t Shortest = 3;
  const llvm::ArrayRef<size_t> Uses = Made.usesOf(Name);
  if (shouts(Name) || Name.size() < Shortest || Uses.empty() || Uses[0] + 1 == Made.Words.size())
    return false;
  const Word &Next = Made.Words[Uses[0] + 1];
  if (Next.Text == "(")
    return llvm::any_of(std::array{"get_global_id", "get_local_id", "get_group_id",
                                   "get_global_size", "get_local_size", "get_num_groups",
                                   "barrier"},
                        [&](const char *Known) { return isOneEditAway(Name, Known); });
  if (!inferFromUses(Name, Made.Words, Uses).Typed.empty())
    return false;
  return llvm::any_of(Made.Uses, [&](const auto &Entry) {
    const auto &[Other, Places] = Entry;
    if (!Made.Words[Places[0]].IsName || shouts(Other) || Other.size() < Shortest ||
        Places[0] > Uses[0] || !isOneEditAway(Name, Other) || !Made.isDeclared(Other))
      return false;
    // `scaled = x * scale` and `row < rows` are how variables are named after macros.
    const bool Derived = Other.starts_with_insensitive(Name) ||
                         llvm::StringRef(Name).starts_with_insensitive(Other) ||
                         Other.ends_with_insensitive(Name) ||
                         llvm::StringRef(Name).ends_with_insensitive(Other);
    return Places.size() == 1 || (Uses.size() == 1 && !Derived);
  });
}

bool isCuda(llvm::StringRef Name) {
  const auto Starts = [&](llvm::StringRef Prefix) { return Name.starts_with(Prefix); };
  return llvm::is_contained<std::initializer_list<llvm::StringRef>>(
             {"threadIdx", "blockIdx", "blockDim", "gridDim", "__shared__", "__global__",
              "__device__", "__constant__", "__ldg", "atomicAdd", "atomicSub", "atomicMin",
              "atomicMax", "atomicCAS", "atomicExch"},
             Name) ||
         llvm::any_of(std::array{"__sync", "__threadfence", "__shfl", "__ballot"}, Starts);
}

} // namespace kernlint
