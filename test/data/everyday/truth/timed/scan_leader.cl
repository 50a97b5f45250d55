// args: --global 67108864 --local 256
// buffers: in=67108864 out=67108864
// A prefix sum in each group, by its first work-item.
kernel void scan_leader(global const uint *in, global uint *out) {
  local uint sums[256];
  int lid = get_local_id(0);
  sums[lid] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lid == 0)
    for (int i = 1; i < get_local_size(0); i++)
      sums[i] += sums[i - 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = sums[lid];
}
