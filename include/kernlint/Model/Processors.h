#pragma once

#include "kernlint/Model/Profile.h"

namespace kernlint {

/// Whether the profile names one of AMD's processors.
inline bool isAmdgpu(const Profile &Target) { return Target.Processor.starts_with("gfx"); }

} // namespace kernlint
