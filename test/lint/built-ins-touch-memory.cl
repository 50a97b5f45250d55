// RUN: %verify --select correctness,redundant-barrier,atomic-contention -cl-std=CL2.0 --target intel-arc --global 4096 --local 32 %s
#define ME get_local_id(0)
#define AT get_global_id(0)

kernel void second_results(global float *data) {
  local float cosine[32], whole[32], floors[32];
  local int power[32], quotient[32], sign[32];
  float x = data[AT];
  x += sincos(x, cosine + ME) + modf(x, whole + ME) + fract(x, floors + ME);
  x += frexp(x, power + ME) + remquo(x, 3.0f, quotient + ME) + lgamma_r(x, sign + ME);
  barrier(CLK_LOCAL_MEM_FENCE);
  data[AT] = x + cosine[ME ^ 1] + whole[ME ^ 1] + floors[ME ^ 1] + power[ME ^ 1] + quotient[ME ^ 1] + sign[ME ^ 1];
}
kernel void second_result_races(global double *data) {
  local int power[32];
  double x = frexp(data[AT], power + ME);
  data[AT] = x + power[ME ^ 1]; // error: missing-barrier
}
kernel void second_result_strays(global float4 *data) {
  local float4 cosine[31];
  data[AT] = sincos(data[AT], cosine + ME); // error: local-out-of-bounds
}

__attribute__((intel_reqd_sub_group_size(16))) kernel void blocks(global uint *data) {
  local uint rows[2][32];
  intel_sub_group_block_write2(rows[get_sub_group_id()], (uint2)(data[AT]));
  barrier(CLK_LOCAL_MEM_FENCE);
  data[AT] = rows[0][ME] + rows[1][ME];
}
__attribute__((intel_reqd_sub_group_size(16))) kernel void block_races(global uint *data) {
  local uint rows[2][16];
  rows[0][ME % 16 + ME / 16 * 16] = data[AT];
  data[AT] = intel_sub_group_block_read(rows[1 - get_sub_group_id()]); // error: missing-barrier
}
__attribute__((intel_reqd_sub_group_size(16))) kernel void block_strays(global uint *data) {
  local uint row[64];
  intel_sub_group_block_write4(row + 64 * get_sub_group_id(), (uint4)(data[AT])); // error: local-out-of-bounds
}

__attribute__((overloadable)) void elsewhere(local float *row);
kernel void unknown_call(global float *data) {
  local float row[32];
  elsewhere(row);
  barrier(CLK_LOCAL_MEM_FENCE);
  data[AT] = row[ME ^ 1];
}

kernel void image_fence(read_write image1d_t line, global float4 *out) {
  write_imagef(line, (int)AT, 1.0f);
  work_group_barrier(CLK_IMAGE_MEM_FENCE);
  out[AT] = read_imagef(line, (int)AT ^ 1);
}
kernel void image_fence_for_nothing(read_only image1d_t line, global float4 *out) {
  float4 first = read_imagef(line, (int)AT);
  work_group_barrier(CLK_IMAGE_MEM_FENCE); // note: redundant-barrier
  out[AT] = first + read_imagef(line, (int)AT ^ 1);
}

kernel void all_look_at_one_flag(global atomic_int *flag, global int *out) {
  out[AT] = atomic_load(flag);
}
kernel void all_raise_one_flag(global atomic_int *flag) { atomic_store(flag, (int)AT); }
kernel void cleared_before_use(global int *out) {
  local atomic_flag taken;
  if (ME == 0)
    atomic_flag_clear(&taken);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[AT] = atomic_flag_test_and_set(&taken);
}

kernel void aligned_halves(global const half *in, global float2 *out) {
  out[AT] = vloada_half2(AT, in + 1); // error: misaligned-access: 4 bytes
}
kernel void packed_halves(global const half *in, global float2 *out) {
  out[AT] = vload_half2(AT, in + 1);
}
kernel void odd_elements(global const char *in, global int2 *out) {
  out[AT] = vload2(AT, (global const int *)(in + 2)); // error: misaligned-access: from its bytes
}
kernel void odd_counter(global short *pairs) {
  atomic_add((global int *)(pairs + 2 * AT + 1), 1); // error: misaligned-access
}

kernel void rounding(global int *out) {
  local int probe[2];
  int above = 16777217 + ME / 32, below = 16777219 + ME / 32;
  if (ME == 0) {
    probe[(int)convert_float_rtn(below) - 16777218] = 0;
    probe[(int)convert_float_rtz(-below) + 16777218] = 0;
    probe[(int)convert_float(above) - 16777216] = 0;
    probe[(int)convert_float_rtp(above) - 16777216] = 0; // error: local-out-of-bounds: probe[2]
  }
}
