// A file's result on its way from a worker.
#pragma once

#include "kernlint/Core/Result.h"

namespace kernlint {

std::string pack(const FileResult &Result);
FileResult unpack(const std::string &Bytes);

} // namespace kernlint
