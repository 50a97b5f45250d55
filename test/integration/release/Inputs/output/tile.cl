// kernlint: --global 65536 --local 64
kernel void tile(global const float4 *in, global float4 *out, int n) {
  local float4 shared[64];
  size_t i = get_global_id(0), l = get_local_id(0);
  shared[l] = in[i * 16];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (l % 2)
    out[i] = shared[63 - l];
  for (int k = 0; k < n; ++k)
    out[i] += k;
}
// kernlint: --global 1048576 --local 256
// kernlint: --global 524288 --local 128
kernel void damp(global float *data) {
  data[get_global_id(0)] = sin(data[get_global_id(0)] * 0.3);
}
kernel void stall(void) {
  if (get_local_id(0) < 16)
    barrier(CLK_LOCAL_MEM_FENCE);
}
#if 0
kernel void left_out(void) {}
#endif
// kernlint: --global 64 --local 64
kernel void lookup(global const int *at, global int *out) {
  out[get_global_id(0)] = at[at[get_global_id(0)] & 7];
}
