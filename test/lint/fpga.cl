// RUN: %verify --target intel-fpga --ignore missing-restrict %s
#pragma OPENCL EXTENSION cl_intel_channels : enable
channel float samples __attribute__((depth(8)));

__attribute__((max_global_work_dim(0))) __attribute__((autorun))
kernel void serves_for_ever(void) {
  while (1)
    write_channel_intel(samples, 2.0f * read_channel_intel(samples));
}
__attribute__((num_simd_work_items(4))) // error: fpga-simd: needs reqd_work_group_size
kernel void no_group_size(global float *data) { data[get_global_id(0)] = 0; }

__attribute__((reqd_work_group_size(6, 1, 1)))
__attribute__((num_simd_work_items(4))) // error: fpga-simd: must divide
kernel void does_not_divide(global float *data) { data[get_global_id(0)] = 0; }

__attribute__((reqd_work_group_size(64, 1, 1)))
__attribute__((num_simd_work_items(4))) // warning: fpga-simd: is lost
kernel void loop_by_id(global float *data) {
  for (int i = 0; i < get_local_id(0); ++i) // note: fpga-backward-branch
    data[get_global_id(0)] += 1;
}
kernel void bound_copied_from_argument(global float *data, int n) {
  int m = n;
#pragma ivdep
#pragma unroll 4
  for (int i = 0; i < m; ++i)
    data[i] += 1;
}
