#include "Memory.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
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
  constexpr int DataField = 6;
  std::ifstream Sizes("/proc/self/statm");
  uint64_t Pages = 0;
  for (int Field = 0; Field < DataField; ++Field)
    Sizes >> Pages;
  return Pages * getpagesize();
}

/// Up to a quarter of it is set aside in huge pages, which cost nothing until they are touched.
void prepareHeap(unsigned Megabytes) {
  constexpr size_t HugePage = 2 << 20;
  constexpr size_t MostAside = 120 * HugePage;
  // The largest block that malloc can be told to take from its heap.
  constexpr int LargestBlock = 32 << 20;
  const size_t Aside = std::min(MostAside, size_t{Megabytes} * 1'000'000 / 4);
  if (Aside < LargestBlock)
    return;
  mallopt(M_MMAP_THRESHOLD, LargestBlock);
  mallopt(M_TRIM_THRESHOLD, MostAside + LargestBlock);
  mallopt(M_TOP_PAD, static_cast<int>(Aside));
  // This block makes the heap grow, and then fills it up to its first huge page.
  static void *Filler = nullptr;
  Filler = std::malloc(HugePage);
  mallopt(M_TOP_PAD, HugePage);
  const size_t Gap = 2 * HugePage - reinterpret_cast<uintptr_t>(Filler) % HugePage;
  advise(static_cast<char *>(Filler) + Gap, Aside - HugePage, HugePage, MADV_HUGEPAGE);
  if (void *Grown = std::realloc(Filler, Gap))
    Filler = Grown;
}

} // namespace kernlint
