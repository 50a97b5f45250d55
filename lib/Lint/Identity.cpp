// Every member is named here, so the build fails until a new option has become part of the key.
#include "Identity.h"

#include "kernlint/Core/Snapshot.h"
#include "kernlint/Review/Wire.h"

#define CEREAL_FUTURE_EXPERIMENTAL
#include <cereal/archives/adapters.hpp>
#include <cereal/types/set.hpp>

namespace kernlint {

using Bytes = cereal::BinaryOutputArchive;

KERNLINT_MEMBERS(Stretch, Offset, Origin, OriginOffset)
KERNLINT_MEMBERS(SourceFile, Path, Text, Stretches, Origins, IsTemplate)
KERNLINT_MEMBERS(BuildOptions, Macros, IncludeFolders, Preludes, Standard, Flags, NonUniformGroups,
                 TargetMacros, TargetLacks, Preamble, FakesFunctions, Absent, Dormant, Unsaved)
KERNLINT_MEMBERS(Alias, First, Second, Shift)
KERNLINT_MEMBERS(LaunchOptions, Global, Local, Formulas, Offset, OffsetUnknown, SubGroup, Arguments,
                 Images, Buffers, Contents, Aliases, Proposed)
KERNLINT_MEMBERS(StatedLaunch, Kernel, Launch, Origin, Variant, Recorded)
KERNLINT_MEMBERS(LintOptions, Build, Launch, Targets, Kernels, Rules, Summarize, Advise, Brief,
                 Compiler, Dump, Recover, OfferFixes, HidesNotes, Itemize, KeepSources,
                 OnlyRecorded, Variants, Launches, Parts, Severities, Relaunched, Quotable)

// Cereal finds these by their types' namespace.
// NOLINTBEGIN(misc-use-internal-linkage)
void save(Bytes &Pass, const Variant &Whole) {
  const auto &[Name, Build, Recorded] = Whole;
  Pass(Name, Build, pack(RecordedProgram{.Launches = Recorded}));
}

void save(Bytes &Pass, const std::shared_ptr<const Snapshot> &Whole) {
  const auto &[Path, Contents, NumberBytes, Floats] = *Whole;
  const auto [Known, New] = cereal::get_user_data<SnapshotDigests>(Pass).try_emplace(Whole);
  if (New)
    Known->second = digestOf(Contents);
  Pass(Path, Known->second, NumberBytes, Floats);
}

void save(Bytes &Pass, const Profile &Whole) { Pass(toToml(Whole)); }
void save(Bytes &Pass, const Selection &Whole) { Pass(Whole.selected(), Whole.ignored()); }
void save(Bytes &Pass, const Boundary &Whole) { Pass(Whole.roots()); }
void save(Bytes &Pass, const VendorCompiler &Whole) { Pass(static_cast<bool>(Whole)); }
// NOLINTEND(misc-use-internal-linkage)

std::string identityOf(const SourceFile &File, const LintOptions &Options, SnapshotDigests &Known) {
  std::ostringstream Text;
  cereal::UserDataAdapter<SnapshotDigests, Bytes>(Known, Text)(File, Options);
  return std::move(Text).str();
}

} // namespace kernlint
