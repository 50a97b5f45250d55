#include "Memory.h"

#include "kernlint/System/Streams.h"

#include "llvm/ADT/StringExtras.h"

#include <cstdint>
#include <cstdlib>
#include <fcntl.h>
#include <malloc.h>
#include <memory>
#include <sys/mman.h>
#include <unistd.h>

// The linker's names for the two ends of the program's variables.
extern char FirstVariable[] asm("__data_start");
extern char PastVariables[] asm("_end");

namespace kernlint {
namespace {

void advise(void *Start, size_t Bytes, size_t Page, int Advice) {
  if (std::align(Page, Page, Start, Bytes))
    madvise(Start, Bytes / Page * Page, Advice);
}

/// LLVM's options are made before `main`, and write to nearly every page of variables. One call
/// maps them all; a kernel before 5.14 declines.
[[gnu::constructor(101)]] void mapVariables() {
  constexpr int PopulateForWriting = 23;
  advise(FirstVariable, PastVariables - FirstVariable, 4096, PopulateForWriting);
}

} // namespace

uint64_t dataBytes() {
  constexpr unsigned DataField = 5;
  const int File = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  const std::string Sizes = readSome(File);
  close(File);
  llvm::SmallVector<llvm::StringRef> Fields;
  llvm::SplitString(Sizes, Fields);
  uint64_t Pages = 0;
  if (Fields.size() <= DataField || !llvm::to_integer(Fields[DataField], Pages))
    return 0;
  return Pages * getpagesize();
}

/// Its start is in huge pages, which cost nothing until they are touched. More of them would not
/// speed a large file up, and a virtual machine may have to fetch each from its host.
void prepareHeap(unsigned Megabytes) {
  constexpr size_t HugePage = 2 << 20;
  constexpr size_t Aside = 8 * HugePage;
  // The largest block that malloc can be told to take from its heap.
  constexpr int LargestBlock = 32 << 20;
  if (size_t{Megabytes} * 1'000'000 < 4 * LargestBlock)
    return;
  mallopt(M_MMAP_THRESHOLD, LargestBlock);
  mallopt(M_TRIM_THRESHOLD, 8 * LargestBlock);
  mallopt(M_TOP_PAD, static_cast<int>(Aside + HugePage));
  // This block makes the heap grow, and then fills it up to its first huge page.
  static void *Filler = nullptr;
  Filler = std::malloc(HugePage);
  mallopt(M_TOP_PAD, HugePage);
  const size_t Gap = 2 * HugePage - reinterpret_cast<uintptr_t>(Filler) % HugePage;
  advise(static_cast<char *>(Filler) + Gap, Aside, HugePage, MADV_HUGEPAGE);
  if (void *Grown = std::realloc(Filler, Gap))
    Filler = Grown;
}

} // namespace kernlint
