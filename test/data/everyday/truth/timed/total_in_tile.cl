// args: --global 1048576 --local 256 --arg n=64
// buffers: in=67108864 out=8388608
// The same, adding into local memory with conflicts.
kernel void total_in_tile(global const float *in, global float *out, int n) {
  local float sums[256][16];
  int i = get_global_id(0), lid = get_local_id(0);
  sums[lid][0] = 0.0f;
  for (int k = 0; k < n; k++)
    sums[lid][0] += in[k * 1048576 + i];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[8 * i] = sums[lid ^ 1][0];
}
