#include "kernlint/System/Footprint.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

#include <utility>

namespace kernlint {
namespace {

Footprint *Newest = nullptr;

} // namespace

Digest digestOf(std::string_view Bytes) {
  return llvm::BLAKE3::hash<sizeof(Digest)>(llvm::arrayRefFromStringRef(Bytes));
}

Footprint::Footprint() : Outer(std::exchange(Newest, this)) {}
Footprint::~Footprint() { Newest = Outer; }

bool Footprint::isTaken() { return Newest != nullptr; }

size_t Footprint::extent() {
  return Newest ? Newest->Answers.size() + (Newest->Spoilt ? 1 : 0) : 0;
}

void Footprint::spoil() {
  if (Newest)
    Newest->Spoilt = true;
}

void Footprint::note(DiskQuestion Asked, std::string_view Answer) {
  if (!Newest)
    return;
  const Digest Now = digestOf(Answer);
  Newest->Spoilt |= Newest->Answers.try_emplace(std::move(Asked), Now).first->second != Now;
}

} // namespace kernlint
