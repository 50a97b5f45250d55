// Vector add for an FPGA: four work-items per clock, or a quarter of them doing four adds each.
#define VECTORS global const uint *restrict a, global const uint *restrict b, global uint *restrict sum

__attribute__((reqd_work_group_size(256, 1, 1), num_simd_work_items(4)))
kernel void simd(VECTORS) {
  size_t i = get_global_id(0);
  sum[i] = a[i] + b[i];
}

__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void quarter(VECTORS) {
  size_t lid = get_local_id(0);
  if (lid < 64) {
    size_t i = get_group_id(0) * 256 + lid * 4;
    sum[i] = a[i] + b[i];
    sum[i + 1] = a[i + 1] + b[i + 1];
    sum[i + 2] = a[i + 2] + b[i + 2];
    sum[i + 3] = a[i + 3] + b[i + 3];
  }
}
