#include "kernlint/Device/Devices.h"

#include "kernlint/Core/Error.h"
#include "kernlint/System/Files.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Regex.h"

namespace kernlint {

DataFile loadData(const std::string &Path) {
  DataFile Data{Path, readFile(Path)};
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
    Data.Holds = {0, static_cast<uint32_t>(Parts[2][0] - '0'),
                  Parts[1] == "f" ? Field::Kind::Float : Field::Kind::Signed};
    Data.Bytes = Rest.substr(Start + Length).str();
  }
  if (Data.Bytes.empty())
    throw Error("{}: it holds no data", Path);
  return Data;
}

} // namespace kernlint
