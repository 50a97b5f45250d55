#include "kernlint/Model/Profile.h"

#include <algorithm>

namespace kernlint {

const std::vector<OptionalFeature> &optionalFeatures() {
  static const std::vector<OptionalFeature> Features = {
      {"double", {"cl_khr_fp64", "__opencl_c_fp64"}},
      {"half", {"cl_khr_fp16"}},
      {"sub-groups",
       {"cl_khr_subgroups", "__opencl_c_subgroups", "cl_khr_subgroup_ballot",
        "cl_khr_subgroup_shuffle", "cl_khr_subgroup_shuffle_relative", "cl_khr_subgroup_rotate",
        "cl_khr_subgroup_clustered_reduce", "cl_khr_subgroup_extended_types",
        "cl_khr_subgroup_non_uniform_arithmetic", "cl_khr_subgroup_non_uniform_vote"}},
      {"collectives", {"__opencl_c_work_group_collective_functions"}},
      {"64-bit atomics", {"cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"}}};
  return Features;
}

bool Profile::lacks(std::string_view Feature) const {
  return std::ranges::count(Lacks, Feature) || (Feature == "double" && !hasDouble());
}

std::vector<std::string> Profile::absentMacros() const {
  std::vector<std::string> Absent;
  for (const OptionalFeature &Each : optionalFeatures())
    if (lacks(Each.Name))
      Absent.insert(Absent.end(), Each.Macros.begin(), Each.Macros.end());
  for (const std::string &Each : Macros)
    if (Each.starts_with('!'))
      Absent.push_back(Each.substr(1));
  return Absent;
}

} // namespace kernlint
