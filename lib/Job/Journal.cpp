#include "kernlint/Job/Journal.h"

#include "kernlint/Core/Serialize.h"

namespace kernlint {

KERNLINT_MEMBERS(RecordedArgument, Is, Value, Bytes, SameAs, Shift, Image, Sampler)
KERNLINT_MEMBERS(RecordedLaunch, Kernel, Global, Local, Offset, Arguments, Count, Parts, Device,
                 Seconds)
KERNLINT_MEMBERS(RecordedProgram, Source, Options, Folder, Launches, Headers)
KERNLINT_MEMBERS(JournalEntry, Is, Key, Number, Units, Launched)

std::string pack(const RecordedProgram &Unit) { return toBytes(Unit); }
std::string pack(const Steering &Answer) { return toBytes(Answer); }
RecordedProgram unpackProgram(std::string Bytes) {
  return fromBytes<RecordedProgram>(std::move(Bytes));
}

Steering unpackSteering(std::string Bytes) {
  try {
    return fromBytes<Steering>(std::move(Bytes));
  } catch (const cereal::Exception &) {
    return {};
  }
}

std::string pack(const JournalEntry &Entry) { return toBytes(toBytes(Entry)); }

std::optional<JournalEntry> readEntry(std::istream &Entries) {
  try {
    std::string Bytes;
    cereal::BinaryInputArchive{Entries}(Bytes);
    return fromBytes<JournalEntry>(std::move(Bytes));
  } catch (const cereal::Exception &) {
    return std::nullopt;
  }
}

} // namespace kernlint
