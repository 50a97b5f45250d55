#pragma once

#include "kernlint/Frontend/BuildOptions.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace kernlint {

/// What an #include can see: the disk's regular files, unsaved ones, and the embedded headers.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> includableFiles(const BuildOptions &Options);

} // namespace kernlint
