#include "kernlint/Lanes/KernelModel.h"

#include "Lower.h"

namespace kernlint {
namespace {

using namespace llvm;

Profile fitted(Profile Target, const KernelDeclaration &Declared) {
  if (const unsigned Width = Declared.RequiredSubGroup.value_or(0);
      Target.Kind == DeviceKind::Gpu && is_contained(Target.SubGroupSizes, Width) &&
      Width <= MaxLanes)
    Target.Lanes = Width;
  return Target;
}

} // namespace

KernelModel::KernelModel(const Kernel &Subject, const SourceMap &Sources, const Profile &Target)
    : Structure(Subject, Sources), Target(fitted(Target, Subject.Declared)), Code(lower(*this, {})),
      Roles(findRoles(*this)) {}

const Bytecode &KernelModel::code(bool StoredValues, bool Replays) const {
  if (!StoredValues && !Replays)
    return Code;
  const auto [Entry, New] = Others.try_emplace({StoredValues, Replays});
  if (New)
    Entry->second = lower(*this, {StoredValues, Replays});
  return Entry->second;
}

const Bytecode &KernelModel::codeWatching(const std::vector<Watch> &Watches) const {
  const auto [Entry, New] = Watching.try_emplace(Watches);
  if (New)
    Entry->second = lower(*this, {.Watches = Watches});
  return Entry->second;
}

} // namespace kernlint
