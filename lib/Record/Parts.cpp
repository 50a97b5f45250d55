#include "kernlint/Record/Parts.h"

#include "kernlint/Core/Error.h"
#include "kernlint/Core/Snapshot.h"
#include "kernlint/Core/Words.h"
#include "kernlint/System/Boundary.h"
#include "kernlint/System/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

#include <filesystem>
#include <set>

namespace kernlint {
namespace {

namespace fs = std::filesystem;
namespace zstd = llvm::compression::zstd;

std::string nameFor(const std::string &Bytes) {
  return fmt::format("{:016x}-{}.zst", llvm::xxh3_64bits(Bytes), Bytes.size());
}

/// Empty if that is no part's name.
std::optional<uint64_t> sizeIn(const std::string &Name) {
  static const llvm::Regex Form(R"(^[0-9a-f]{16}-([1-9][0-9]{0,17})\.zst$)");
  llvm::SmallVector<llvm::StringRef, 2> Found;
  return Form.match(Name, &Found) ? std::optional(std::stoull(Found[1].str())) : std::nullopt;
}

/// With the kernels that use each.
std::map<std::string, std::set<std::string>> partsOf(const Recording &Subject) {
  std::map<std::string, std::set<std::string>> Found;
  for (const RecordedProgram &Each : Subject.Programs)
    for (const RecordedLaunch &Launch : Each.Launches)
      for (const std::string &Name : llvm::make_second_range(Launch.Parts))
        Found[Name].insert(inQuotes(Launch.Kernel));
  return Found;
}

std::string loadPart(const std::string &Path, const std::string &Name, uint64_t Room) {
  const std::optional<uint64_t> Size = sizeIn(Name);
  if (!Size)
    throw Error("that is not the name of a part");
  if (*Size > Room)
    throw Error("the contents are past the limit of {}", byteSize(LargestSnapshot));
  refuseLinkOut(Path);
  const std::string Packed = readFile(Path, 2 * *Size + 1024);
  std::string Bytes(*Size, '\0');
  size_t Got = Bytes.size();
  if (llvm::errorToBool(zstd::decompress(llvm::arrayRefFromStringRef(Packed),
                                         reinterpret_cast<uint8_t *>(Bytes.data()), Got)) ||
      nameFor(Bytes) != Name)
    throw Error("it is damaged");
  return Bytes;
}

} // namespace

std::string partsFolder(const std::string &RecordingPath) { return RecordingPath + ".contents"; }

std::string savePart(const std::string &Bytes, const std::string &RecordingPath) {
  std::error_code Ignored;
  refuseLinkOut(partsFolder(RecordingPath));
  fs::create_directory(partsFolder(RecordingPath), Ignored);
  llvm::SmallVector<uint8_t> Packed;
  zstd::compress(llvm::arrayRefFromStringRef(Bytes), Packed, zstd::BestSpeedCompression);
  std::string Name = nameFor(Bytes);
  writeFile(partsFolder(RecordingPath) + '/' + Name, llvm::toStringRef(Packed).str());
  return Name;
}

void pruneParts(const Recording &Subject, const std::string &RecordingPath) {
  const auto Used = partsOf(Subject);
  std::error_code Ignored;
  if (fs::is_symlink(partsFolder(RecordingPath), Ignored))
    return;
  for (const fs::directory_entry &Each :
       fs::directory_iterator(partsFolder(RecordingPath), Ignored))
    if (sizeIn(Each.path().filename()) && !Used.contains(Each.path().filename()))
      fs::remove(Each, Ignored);
  if (fs::is_directory(partsFolder(RecordingPath), Ignored))
    fs::remove(partsFolder(RecordingPath), Ignored); // Only if it is empty.
}

LoadedParts loadParts(const Recording &Subject, const std::string &RecordingPath) {
  LoadedParts Result;
  uint64_t Room = LargestSnapshot;
  for (const auto &[Name, Kernels] : partsOf(Subject)) {
    const std::string Path = partsFolder(RecordingPath) + '/' + shortened(Name, 64);
    try {
      auto Loaded = std::make_shared<Snapshot>(Path, loadPart(Path, Name, Room));
      Room -= Loaded->Bytes.size();
      Result.Whole[Name] = std::move(Loaded);
    } catch (const Error &Failure) {
      Result.Faults[Path] = fmt::format("{}; without these contents, less is known of {}",
                                        Failure.what(), listed({Kernels.begin(), Kernels.end()}));
    }
  }
  return Result;
}

} // namespace kernlint
