#include "kernlint/Frontend/Includes.h"

#include "Limits.h"
#include "kernlint/Core/Error.h"
#include "kernlint/Frontend/Arguments.h"
#include "kernlint/Host/Strings.h"
#include "kernlint/System/Files.h"

namespace kernlint {
namespace {

namespace vfs = llvm::vfs;

constexpr std::string_view BaseHeader =
#include "OpenClBaseHeader.inc"
    ;
constexpr std::string_view VendorHeader =
#include "VendorBuiltins.inc"
    ;

class TextFile : public vfs::File {
public:
  TextFile(const vfs::Status &OnDisk, std::string Text)
      : Described(vfs::Status::copyWithNewSize(OnDisk, Text.size())), Text(std::move(Text)) {}

  llvm::ErrorOr<vfs::Status> status() override { return Described; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine &Name, int64_t,
                                                               bool, bool) override {
    return llvm::MemoryBuffer::getMemBufferCopy(Text, Name);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Described;
  std::string Text;
};

/// Reading a pipe or a device might never end, so those are not even opened.
class GuardedDisk : public vfs::ProxyFileSystem {
public:
  explicit GuardedDisk(std::map<std::string, std::string> Unsaved)
      : ProxyFileSystem(vfs::getRealFileSystem()), Unsaved(std::move(Unsaved)) {}

  /// A header that a host gave as text, or a file of another revision, may have no file or folder.
  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &Name) override {
    if (Name.str().starts_with(HeaderFolder))
      return std::errc::no_such_file_or_directory;
    DiskEntry Found = lookUp(Name.str());
    if (Found.Failure && !Unsaved.empty()) {
      const std::string Path = realPath(Name.str());
      const auto Below = Unsaved.lower_bound(Path + '/');
      if (Unsaved.contains(Path))
        Found = {.IsFile = true, .Bytes = Unsaved[Path].size(), .Number = llvm::hash_value(Path)};
      else if (Below != Unsaved.end() && Below->first.starts_with(Path + '/'))
        Found = {.IsFolder = true, .Number = llvm::hash_value(Path)};
    }
    if (Found.Failure)
      return Found.Failure;
    using enum llvm::sys::fs::file_type;
    return vfs::Status(Name, {Found.Device, Found.Number}, {}, 0, 0, Found.Bytes,
                       Found.IsFolder ? directory_file : regular_file, llvm::sys::fs::all_read);
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &Name) override {
    const std::string Path = Name.str();
    const llvm::ErrorOr<vfs::Status> Found = status(Path);
    if (!Found || Found->isDirectory())
      return Found ? std::make_error_code(std::errc::is_a_directory) : Found.getError();
    const auto Edited = Unsaved.empty() ? Unsaved.end() : Unsaved.find(realPath(Path));
    std::string Text;
    try {
      Text = Edited != Unsaved.end() ? Edited->second : readFile(Path, MaxSourceBytes);
    } catch (const Error &Failure) {
      refuse(fmt::format("it includes '{}': {}", Path, Failure.what()));
    }
    unwrapRawStrings(Text);
    return std::make_unique<TextFile>(*Found, std::move(Text));
  }

private:
  std::map<std::string, std::string> Unsaved;
};

} // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem> includableFiles(const BuildOptions &Options) {
  const auto Embedded = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  Embedded->addFile(llvm::Twine(HeaderFolder) + "/opencl-c-base.h", 0,
                    llvm::MemoryBuffer::getMemBuffer(BaseHeader));
  Embedded->addFile(llvm::Twine(HeaderFolder) + "/vendor-builtins.h", 0,
                    llvm::MemoryBuffer::getMemBuffer(VendorHeader));
  Embedded->addFile(PreambleFile, 0,
                    llvm::MemoryBuffer::getMemBufferCopy(targetMacros(Options) + Options.Preamble));
  auto Files = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Embedded);
  Files->pushOverlay(llvm::makeIntrusiveRefCnt<GuardedDisk>(Options.Unsaved));
  return Files;
}

} // namespace kernlint
