#include "kernlint/Lanes/Steering.h"

#include "Slice.h"

namespace kernlint {

using namespace llvm;

std::vector<unsigned> steeringObjects(const Structure &Model) {
  const Slice Needed(Model.Flow, Model.Sites, /*StoredValues=*/false, /*Replays=*/true, {});
  std::vector<unsigned> Found;
  for (const auto [Number, Each] : enumerate(Model.Sites.Objects))
    if (Needed.Followed.contains(Number) && isa_and_nonnull<Argument>(Each.Root) &&
        !is_contained({Space::Local, Space::Private}, Each.Described.Memory))
      Found.push_back(Number);
  return Found;
}

SubGroupExchanges subGroupExchanges(const Structure &Model) {
  const Slice Needed(Model.Flow, Model.Sites, /*StoredValues=*/false, /*Replays=*/true, {});
  const bool ReadsBack = any_of(Needed.Followed, [&](unsigned Each) {
    const MemoryObject &Object = Model.Sites.Objects[Each];
    return Object.Written && Object.Described.Memory != Space::Private;
  });
  SubGroupExchanges Found;
  for (const auto [Number, Block] : enumerate(Model.Flow.Blocks)) {
    for (const Instruction &Next : *Block) {
      const Builtin Called = classify(Next);
      if (Called.Among != Scope::Warp)
        continue;
      Found.Steer |=
          Called.Is == Builtin::Kind::Barrier ? ReadsBack : Needed.Values.contains(&Next);
      Found.WholeGroup &= Model.Uniform.ofGuards(Number) >= Scope::Group;
    }
  }
  return Found;
}

} // namespace kernlint
