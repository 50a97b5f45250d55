#include "kernlint/Device/Devices.h"

#include "kernlint/Core/Error.h"
#include "kernlint/System/Files.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Regex.h"

namespace kernlint {

Snapshot loadData(const std::string &Path) {
  Snapshot Data{Path, readFile(Path, LargestSnapshot)};
  llvm::StringRef Rest = Data.Bytes;
  if (Rest.consume_front("\x93NUMPY")) {
    // The version, and then the header's length: two bytes of it in version 1, and four later.
    const size_t Start = Rest.starts_with("\x01") ? 4 : 6;
    const size_t Length = Rest.size() < Start ? Rest.size()
                          : Start == 4        ? llvm::support::endian::read16le(Rest.data() + 2)
                                              : llvm::support::endian::read32le(Rest.data() + 2);
    if (Rest.size() < Start + Length)
      throw Error("{}: its header is cut short", Path);
    const llvm::StringRef Header = Rest.substr(Start, Length);
    llvm::SmallVector<llvm::StringRef> Parts;
    if (!llvm::Regex("'descr': *'[<|=]([biuf])([1248])'").match(Header, &Parts))
      throw Error(
          "{}: only arrays of plain little-endian numbers can be loaded; save others as raw bytes",
          Path);
    if (Header.contains("'fortran_order': True"))
      throw Error("{}: it is in Fortran order; save numpy.ascontiguousarray of it", Path);
    Data.NumberBytes = Parts[2][0] - '0';
    Data.Floats = Parts[1] == "f";
    Data.Bytes.erase(0, Header.end() - Data.Bytes.data());
  }
  if (Data.Bytes.empty())
    throw Error("{}: it holds no data", Path);
  return Data;
}

} // namespace kernlint
