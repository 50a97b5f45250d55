#include "Recorder.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <sys/mman.h>
#include <unistd.h>

namespace kernlint {
namespace {

using Kind = RecordedArgument::Kind;

bool overlap(const Recorder::Object &One, const Recorder::Object &Other) {
  return One.Whole && One.Whole == Other.Whole &&
         One.Origin < Other.Origin + Other.Described.Bytes &&
         Other.Origin < One.Origin + One.Described.Bytes;
}

} // namespace

uint64_t hashOf(std::string_view Bytes) { return std::hash<std::string_view>()(Bytes); }
uint64_t increment(uint64_t &Shared) { return std::atomic_ref(Shared).fetch_add(1); }

Recorder *Recorder::open() {
  const char *Folder = std::getenv(JournalVariable);
  const int File =
      Folder ? ::open((std::string(Folder) + CountsFile).c_str(), O_RDWR | O_CLOEXEC) : -1;
  if (File < 0)
    return nullptr;
  void *Mapped = mmap(nullptr, sizeof(JournalCounts), PROT_READ | PROT_WRITE, MAP_SHARED, File, 0);
  close(File);
  if (Mapped == MAP_FAILED)
    return nullptr;
  // It is never destroyed, since hosts call OpenCL from their own exit handlers.
  auto *Opened = new Recorder(Folder, *static_cast<JournalCounts *>(Mapped));
  increment(Opened->Totals.Opened);
  return Opened;
}

// Entries are rare, and a descriptor that stayed open might be closed by the host.
void Recorder::write(const JournalEntry &Entry) const {
  const std::string Bytes = pack(Entry);
  const int File = ::open((Folder + EntriesFile).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (::write(File, Bytes.data(), Bytes.size()) != std::ssize(Bytes))
    increment(Totals.Lost);
  close(File);
}

void Recorder::announce(const Program &Subject) {
  if (!Subject.Units.empty() && Announced.insert(Subject.Key).second)
    write({.Key = Subject.Key, .Units = Subject.Units});
}

void Recorder::define(Handle Subject, std::vector<RecordedProgram> Units) {
  uint64_t Key = 0;
  for (const RecordedProgram &Each : Units) {
    Key = hashOf(std::to_string(Key) + Each.Source + '\0' + Each.Options);
    for (const auto &[Name, Text] : Each.Headers)
      Key = Key * hashOf(Name) + hashOf(Text);
  }
  Programs[Subject] = std::make_shared<Program>(Key, std::move(Units));
}

const std::vector<RecordedProgram> &Recorder::unitsOf(Handle Subject) const {
  static const auto *const None = new std::vector<RecordedProgram>;
  const auto Found = Programs.find(Subject);
  return Found == Programs.end() ? *None : Found->second->Units;
}

void Recorder::created(Handle Made, std::string Source) { define(Made, {{std::move(Source)}}); }

void Recorder::loaded(Handle Made, std::string_view Binary) {
  const auto Known = Saved.find(hashOf(Binary));
  Program Loaded = Known == Saved.end() ? Program{hashOf(Binary)} : *Known->second;
  Loaded.IsBinary = true;
  Programs[Made] = std::make_shared<Program>(std::move(Loaded));
}

void Recorder::linked(Handle Made, const std::vector<Handle> &Parts) {
  std::vector<RecordedProgram> Units;
  for (const Handle Part : Parts)
    std::ranges::copy(unitsOf(Part), std::back_inserter(Units));
  define(Made, std::move(Units));
}

void Recorder::built(Handle Subject, const char *Options, const Headers &Included) {
  // The options for a binary come too late to change what its source means.
  if (unitsOf(Subject).size() != 1 || Programs[Subject]->IsBinary)
    return;
  std::error_code Ignored;
  RecordedProgram Built{unitsOf(Subject).front().Source, Options ? Options : "",
                        std::filesystem::current_path(Ignored)};
  for (const auto &[Name, Header] : Included)
    if (!unitsOf(Header).empty())
      Built.Headers[Name] = unitsOf(Header).front().Source;
  define(Subject, {std::move(Built)});
}

void Recorder::saved(Handle Subject, std::string_view Binary) {
  if (unitsOf(Subject).empty() || !Saved.emplace(hashOf(Binary), Programs[Subject]).second)
    return;
  announce(*Programs[Subject]);
  write({JournalEntry::Kind::Binary, Programs[Subject]->Key, hashOf(Binary)});
}

void Recorder::createdKernel(Handle Made, Handle From, std::string Name, size_t Arguments) {
  const auto Found = Programs.find(From);
  Kernels[Made] = {Found == Programs.end() ? std::make_shared<Program>() : Found->second,
                   std::move(Name), std::vector<Object>(Arguments)};
}

void Recorder::cloned(Handle Made, Handle From) {
  if (const auto Found = Kernels.find(From); Found != Kernels.end())
    Kernels[Made] = Found->second;
}

void Recorder::createdObject(Handle Made, Object Described) {
  Objects[Made] = std::move(Described);
}

void Recorder::allocated(Handle Start, uint64_t Bytes) {
  // Any that lie inside it were freed unseen.
  Allocations.erase(Allocations.lower_bound(Start),
                    Allocations.lower_bound(static_cast<const char *>(Start) + Bytes));
  Allocations[Start] = Bytes;
}

void Recorder::set(Handle Subject, uint32_t Number, Object To) {
  if (const auto Found = Kernels.find(Subject);
      Found != Kernels.end() && Number < Found->second.Arguments.size())
    Found->second.Arguments[Number] = std::move(To);
}

void Recorder::setArgument(Handle Subject, uint32_t Number, size_t Bytes, const void *Value) {
  Handle Named = nullptr;
  if (Value && Bytes == sizeof Named)
    std::memcpy(static_cast<void *>(&Named), Value, Bytes);
  const auto Known = Objects.find(Named);
  set(Subject, Number,
      Known != Objects.end() ? Known->second
      : Value                ? Object{{Kind::Value, {static_cast<const char *>(Value), Bytes}}}
                             : Object{{.Is = Kind::Local, .Bytes = Bytes}});
}

void Recorder::setPointer(Handle Subject, uint32_t Number, Handle Address) {
  if (!Address)
    return setArgument(Subject, Number, sizeof Address, static_cast<const void *>(&Address));
  Object Found;
  if (auto Around = Allocations.upper_bound(Address); Around != Allocations.begin()) {
    const auto &[Start, Bytes] = *--Around;
    if (const uint64_t Origin =
            reinterpret_cast<uintptr_t>(Address) - reinterpret_cast<uintptr_t>(Start);
        Origin < Bytes)
      Found = {{.Is = Kind::Buffer, .Bytes = Bytes - Origin}, Address, Start, Origin, true};
  }
  set(Subject, Number, Found);
}

std::optional<Recorder::Sighting> Recorder::sight(Handle Subject, const Extent &Global,
                                                  const std::optional<Extent> &Local,
                                                  const Index &Offset) {
  const auto Found = Kernels.find(Subject);
  if (Found == Kernels.end() || Global.count() <= 0)
    return std::nullopt;
  const auto &[From, Name, Given] = Found->second;
  Sighting Seen{From, {Name, Global, Local, Offset}, Given};
  for (auto Each = Given.begin(); Each != Given.end(); ++Each) {
    RecordedArgument &Added = Seen.Launch.Arguments.emplace_back(Each->Described);
    const auto Earlier = std::find_if(Given.begin(), Each,
                                      [&](const Object &Other) { return overlap(*Each, Other); });
    if (Earlier != Each) {
      Added.SameAs = Earlier - Given.begin();
      Added.Shift = static_cast<int64_t>(Each->Origin - Earlier->Origin);
    }
  }
  const Tally &Known = Tallies[{From->Key, Name}];
  const size_t At = entryFor(Seen.Launch, Known.Launches);
  Seen.IsNew = At == Known.Launches.size();
  Seen.IsTimed = Seen.IsNew || (Known.Timed[At] < LaunchCounts::MostTimed &&
                                isSameLaunch(Known.Launches[At], Seen.Launch));
  return Seen;
}

LaunchCounts *Recorder::launched(const Sighting &Seen) {
  Tally &Known = Tallies[{Seen.From->Key, Seen.Launch.Kernel}];
  const size_t At = entryFor(Seen.Launch, Known.Launches);
  if (At == Known.Launches.size()) {
    const uint64_t Slot = increment(Totals.Used);
    if (Slot >= JournalCounts::Capacity) {
      increment(Totals.Lost);
      return nullptr;
    }
    announce(*Seen.From);
    write({.Is = JournalEntry::Kind::Launch,
           .Key = Seen.From->Key,
           .Number = Slot,
           .Launched = Seen.Launch});
    Known.Launches.push_back(Seen.Launch);
    Known.Slots.push_back(&Counts.Slots[Slot]);
    Known.Timed.push_back(0);
  }
  increment(Known.Slots[At]->Launches);
  Known.Timed[At] += Seen.IsTimed ? 1 : 0;
  return Known.Slots[At];
}

void Recorder::released(Handle Gone) {
  Programs.erase(Gone);
  Kernels.erase(Gone);
  Objects.erase(Gone);
  Allocations.erase(Gone);
}

} // namespace kernlint
