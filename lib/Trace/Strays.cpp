// Looks in a trace for single accesses that are where they should not be.
#include "kernlint/Trace/Verdicts.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

#include <algorithm>

namespace kernlint {
namespace {

int64_t bytesOf(const Trace &Seen, const Record &Each) {
  return Seen.Code.Probes[Each.Probe].Shape.bytes();
}

/// Confirmed by the first access at the claim's place for which `Fault` says what is wrong.
template <typename Test>
Confirmation judgeEach(const Claim &Said, const Trace &Seen, Test Fault, const char *Otherwise) {
  const std::vector<Record> Accesses =
      recordsAt(Seen, Said.At, Probe::Kind::Access, Said.Is == Claim::Kind::PrivateOverrun);
  for (const Record &Each : Accesses)
    if (const std::string Found = Fault(Each); !Found.empty())
      return decide(
          true, fmt::format("{} used {}, {}", Seen.nameItem(Each), Seen.namePlace(Each), Found));
  return Accesses.empty()
             ? notReached()
             : decide(false, fmt::format("each of {} {}",
                                         counted(static_cast<double>(Accesses.size()), "access"),
                                         Otherwise));
}

using Byte = std::tuple<int64_t, unsigned, int64_t>;

/// For each byte of local memory: the last barrier interval in which it was read, or written.
llvm::DenseMap<Byte, unsigned> lastUses(const Trace &Seen, bool Reads) {
  llvm::DenseMap<Byte, unsigned> Last;
  for (const auto [Number, Source] : llvm::enumerate(Seen.Code.Probes)) {
    if (Source.Does.empty() || Source.Memory != Space::Local ||
        (Reads ? Source.Does.front() == AccessKind::Store
               : Source.Does.back() != AccessKind::Store))
      continue;
    for (const Record &Each : Seen.of(Number)) {
      for (int64_t Part = 0; Part < bytesOf(Seen, Each); ++Part) {
        unsigned &When = Last[{Seen.groupOf(Each), Each.Object, Seen.offsetOf(Each) + Part}];
        When = std::max<unsigned>(When, Each.Barriers);
      }
    }
  }
  return Last;
}

Byte firstByte(const Trace &Seen, const Record &Each) {
  return {Seen.groupOf(Each), Each.Object, Seen.offsetOf(Each)};
}

} // namespace

Confirmation judgeOverrun(const Claim &Said, const Trace &Seen) {
  const auto Fault = [&](const Record &Each) {
    return Seen.strays(Each) ? fmt::format("which has {}", Seen.sizeOf(Each.Object).Bytes) : "";
  };
  return judgeEach(Said, Seen, Fault, "stayed inside");
}

Confirmation judgeBeyond(const Claim &Said, const Trace &Seen) {
  const auto End = static_cast<int64_t>(Said.Predicted);
  const auto Fault = [&](const Record &Each) {
    return Seen.offsetOf(Each) + bytesOf(Seen, Each) > End
               ? fmt::format("where the guard implies {} bytes", End)
               : "";
  };
  return judgeEach(Said, Seen, Fault, "stayed within the guard's bound");
}

Confirmation judgeMisaligned(const Claim &Said, const Trace &Seen) {
  const auto Needed = static_cast<int64_t>(Said.Predicted);
  const auto Fault = [&](const Record &Each) {
    return Seen.offsetOf(Each) % Needed != 0 ? fmt::format("which is no multiple of {}", Needed)
                                             : "";
  };
  return judgeEach(Said, Seen, Fault, "was aligned");
}

Confirmation judgeUnset(const Claim &Said, const Trace &Seen) {
  const auto Written = lastUses(Seen, /*Reads=*/false);
  const auto Fault = [&](const Record &Each) {
    return Seen.Code.Probes[Each.Probe].Memory != Space::Local ||
                   Written.contains(firstByte(Seen, Each))
               ? ""
               : "which no work-item of its group stored to";
  };
  return judgeEach(Said, Seen, Fault, "read what was written");
}

Confirmation judgeUnread(const Claim &Said, const Trace &Seen) {
  const auto Read = lastUses(Seen, /*Reads=*/true);
  const auto Fault = [&](const Record &Each) {
    const auto Last = Read.find(firstByte(Seen, Each));
    const bool Lost = Seen.Code.Probes[Each.Probe].Does.back() == AccessKind::Store &&
                      (Last == Read.end() || Last->second <= Each.Barriers);
    return Lost ? "which nothing read after the next barrier" : "";
  };
  return judgeEach(Said, Seen, Fault, "stored what was read later");
}

Confirmation judgeNegative(const Claim &Said, const Trace &Seen) {
  const std::vector<Record> Values = recordsAt(Seen, Said.At, Probe::Kind::Number);
  const auto Below =
      std::ranges::find_if(Values, [](const Record &Each) { return Each.Value < 0; });
  return Values.empty()          ? notReached()
         : Below == Values.end() ? decide(false, "it never went below zero")
                                 : decide(true, fmt::format("for {}, it was {} before it wrapped",
                                                            Seen.nameItem(*Below), Below->Value));
}

Confirmation judgeRepeats(const Claim &Said, const Trace &Seen) {
  const std::vector<Record> Loads = recordsAt(Seen, Said.At, Probe::Kind::Access);
  if (Loads.empty())
    return notReached();
  llvm::DenseSet<Byte> Distinct;
  for (const Record &Each : Loads)
    Distinct.insert(firstByte(Seen, Each));
  const double Times = static_cast<double>(Loads.size()) / static_cast<double>(Distinct.size());
  return decide(Times >= Said.Predicted / 2,
                fmt::format("a group loaded each address {} times; {} predicted", amount(Times),
                            amount(Said.Predicted)));
}

} // namespace kernlint
