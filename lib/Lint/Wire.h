// A file's result on its way from a worker. Both ends are one binary, so it has no version.
#pragma once

#include "kernlint/Core/Result.h"

namespace kernlint {

std::string pack(const FileResult &Result);
FileResult unpack(const std::string &Bytes);

} // namespace kernlint
