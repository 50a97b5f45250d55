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

uint64_t hashOf(std::string_view Bytes) { return std::hash<std::string_view>()(Bytes); }
uint64_t increment(uint64_t &Shared) { return std::atomic_ref(Shared).fetch_add(1); }

} // namespace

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
  auto *Opened = new Recorder;
  Opened->Folder = Folder;
  Opened->Counts = static_cast<JournalCounts *>(Mapped);
  increment(Opened->Counts->Loads);
  return Opened;
}

// Entries are rare, and a descriptor that stayed open might be closed by the host.
void Recorder::write(const JournalEntry &Entry) const {
  const std::string Bytes = pack(Entry);
  const int File = ::open((Folder + EntriesFile).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (::write(File, Bytes.data(), Bytes.size()) != std::ssize(Bytes))
    increment(Counts->Lost);
  close(File);
}

void Recorder::announce(const Program &Subject) {
  if (!Subject.Built.Source.empty() && Announced.insert(Subject.Key).second)
    write({.Key = Subject.Key, .Built = Subject.Built});
}

void Recorder::created(Handle Program, std::string Source) {
  Programs[Program] = std::make_shared<struct Program>(0, RecordedProgram{std::move(Source)});
}

void Recorder::loaded(Handle Program, std::string_view Binary) {
  Programs[Program] = std::make_shared<struct Program>(hashOf(Binary));
}

void Recorder::linked(Handle Program, const std::vector<Handle> &Parts) {
  std::string Source;
  std::string Options;
  for (const Handle Part : Parts) {
    if (const auto Found = Programs.find(Part);
        Found != Programs.end() && !Found->second->Built.Source.empty()) {
      Source += Found->second->Built.Source + '\n';
      Options += Found->second->Built.Options + ' ';
    }
  }
  created(Program, std::move(Source));
  built(Program, Options.c_str());
}

void Recorder::built(Handle Program, const char *Options) {
  const auto Found = Programs.find(Program);
  if (Found == Programs.end() || Found->second->Built.Source.empty())
    return;
  std::error_code Ignored;
  RecordedProgram Built{Found->second->Built.Source, Options ? Options : "",
                        std::filesystem::current_path(Ignored)};
  const uint64_t Key = hashOf(Built.Source + '\0' + Built.Options);
  Found->second = std::make_shared<struct Program>(Key, std::move(Built));
}

void Recorder::saved(Handle Program, std::string_view Binary) {
  const auto Found = Programs.find(Program);
  if (Found == Programs.end() || Found->second->Built.Source.empty() ||
      !Announced.insert(hashOf(Binary)).second)
    return;
  announce(*Found->second);
  write({JournalEntry::Kind::Binary, Found->second->Key, hashOf(Binary)});
}

void Recorder::createdKernel(Handle Kernel, Handle Program, std::string Name) {
  const auto Found = Programs.find(Program);
  Kernels[Kernel] = {Found == Programs.end() ? std::make_shared<struct Program>() : Found->second,
                     {std::move(Name)}};
}

void Recorder::cloned(Handle Kernel, Handle From) {
  if (const auto Found = Kernels.find(From); Found != Kernels.end())
    Kernels[Kernel] = Found->second;
}

void Recorder::createdBuffer(Handle Buffer, uint64_t Bytes) { Buffers[Buffer] = Bytes; }

void Recorder::setArgument(Handle Kernel, uint32_t Number, size_t Bytes, const void *Value) {
  using Kind = RecordedArgument::Kind;
  const auto Found = Kernels.find(Kernel);
  if (Found == Kernels.end())
    return;
  std::vector<RecordedArgument> &Arguments = Found->second.Next.Arguments;
  Arguments.resize(std::max<size_t>(Arguments.size(), Number + 1));
  Found->second.Buffers.resize(Arguments.size());
  Handle Buffer = nullptr;
  if (Value && Bytes == sizeof Buffer)
    std::memcpy(static_cast<void *>(&Buffer), Value, Bytes);
  const auto Size = Buffers.find(Buffer);
  Found->second.Buffers[Number] = Size == Buffers.end() ? nullptr : Buffer;
  Arguments[Number] =
      Size != Buffers.end() ? RecordedArgument{.Is = Kind::Buffer, .Bytes = Size->second}
      : Value ? RecordedArgument{Kind::Value, {static_cast<const char *>(Value), Bytes}}
              : RecordedArgument{.Is = Bytes ? Kind::Local : Kind::Unknown, .Bytes = Bytes};
}

void Recorder::launched(Handle Kernel, const Extent &Global, const std::optional<Extent> &Local,
                        bool HasOffset) {
  const auto Found = Kernels.find(Kernel);
  if (Found == Kernels.end() || Global.count() <= 0)
    return;
  auto &[From, Next, Handles] = Found->second;
  Next.Global = Global;
  Next.Local = Local;
  Next.HasOffset = HasOffset;
  for (size_t I = 0; I < Handles.size(); ++I) {
    const auto First =
        static_cast<uint32_t>(std::ranges::find(Handles, Handles[I]) - Handles.begin());
    Next.Arguments[I].SameAs = Handles[I] && First < I ? std::optional(First) : std::nullopt;
  }
  Tally &Known = Tallies[{From->Key, Next.Kernel}];
  const size_t At = entryFor(Next, Known.Launches);
  if (At == Known.Launches.size()) {
    const uint64_t Slot = increment(Counts->Used);
    if (Slot >= JournalCounts::Capacity) {
      increment(Counts->Lost);
      return;
    }
    announce(*From);
    write({.Is = JournalEntry::Kind::Launch, .Key = From->Key, .Number = Slot, .Launched = Next});
    Known.Launches.push_back(Next);
    Known.Slots.push_back(Slot);
  }
  increment(Counts->Launches[Known.Slots[At]]);
}

void Recorder::released(Handle Object) {
  Programs.erase(Object);
  Kernels.erase(Object);
  Buffers.erase(Object);
}

} // namespace kernlint
