#include "kernlint/Model/Profile.h"

#include <algorithm>
#include <cmath>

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
      {"64-bit atomics", {"cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"}},
      {"pipes", {"__opencl_c_pipes"}},
      {"device enqueue", {"__opencl_c_device_enqueue"}},
      {"non-uniform groups", {}},
      {"OpenCL C 2.0 or later", {}}};
  return Features;
}

const std::vector<std::string> &optionalMacros() {
  static const std::vector<std::string> Macros = [] {
    std::vector<std::string> All = {"__opencl_c_atomic_order_acq_rel",
                                    "__opencl_c_atomic_order_seq_cst",
                                    "__opencl_c_atomic_scope_all_devices",
                                    "__opencl_c_atomic_scope_device",
                                    "__opencl_c_generic_address_space",
                                    "__opencl_c_program_scope_global_variables",
                                    "__opencl_c_read_write_images",
                                    "cl_ext_float_atomics",
                                    "cl_khr_depth_images",
                                    "cl_khr_extended_bit_ops",
                                    "cl_khr_gl_msaa_sharing",
                                    "cl_khr_integer_dot_product",
                                    "cl_khr_kernel_clock",
                                    "cl_khr_mipmap_image",
                                    "cl_khr_mipmap_image_writes",
                                    "cl_khr_srgb_image_writes"};
    for (const OptionalFeature &Each : optionalFeatures())
      All.insert(All.end(), Each.Macros.begin(), Each.Macros.end());
    return All;
  }();
  return Macros;
}

bool Profile::lacks(std::string_view Feature) const {
  return std::ranges::count(Lacks, Feature) || (Feature == "double" && !hasDouble()) ||
         (Feature == "OpenCL C 2.0 or later" && OpenClVersion > 0 && OpenClVersion < 2);
}

std::vector<std::string> Profile::definedMacros() const {
  std::vector<std::string> Defined;
  if (OpenClVersion > 0)
    Defined.push_back("__OPENCL_VERSION__=" + std::to_string(std::lround(100 * OpenClVersion)));
  const std::vector<std::string> Absent = absentMacros();
  for (const std::string &Each : Macros)
    if (!Each.starts_with('!') && !std::ranges::count(Absent, Each))
      Defined.push_back(Each);
  return Defined;
}

std::vector<std::string> Profile::absentMacros() const {
  std::vector<std::string> Absent;
  for (const OptionalFeature &Each : optionalFeatures())
    if (lacks(Each.Name))
      Absent.insert(Absent.end(), Each.Macros.begin(), Each.Macros.end());
  for (const std::string &Each : Macros) {
    if (!Each.starts_with('!'))
      continue;
    if (!Each.ends_with('*'))
      Absent.push_back(Each.substr(1));
    else
      for (const std::string &Name : optionalMacros())
        if (Name.starts_with(Each.substr(1, Each.size() - 2)) && !std::ranges::count(Macros, Name))
          Absent.push_back(Name);
  }
  return Absent;
}

} // namespace kernlint
