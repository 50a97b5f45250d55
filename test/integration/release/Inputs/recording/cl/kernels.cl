#include <sizes.h>
kernel void spread(global float4 *out, int step) {
  out[get_global_id(0) * step * SCALE] = 1;
}
kernel void overrun(global float *out) {
  out[get_global_id(0) + 1] = 1;
}
kernel void stage(global float *out, local float *tile) {
  tile[get_local_id(0) + LANES] = 1;
  out[get_global_id(0)] = tile[get_local_id(0) + LANES];
}
kernel void twice(global const float *restrict in, global float *restrict out) {
  out[get_global_id(0)] = 2 * in[get_global_id(0)];
}
kernel void shifted(global float *out) {
  out[get_global_id(1) * 64 + get_global_id(0) - 64] = 1;
}
kernel void never(global float *out) {
  out[get_global_id(0)] = 0;
}
