// args: --global 67108864 --local 256
// buffers: in=67108864 out=67108864
// A prefix sum in each group, by doubling.
kernel void scan_doubling(global const uint *in, global uint *out) {
  local uint sums[256];
  int lid = get_local_id(0);
  uint mine = sums[lid] = in[get_global_id(0)];
  for (int step = 1; step < 256; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid >= step)
      mine += sums[lid - step];
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[lid] = mine;
  }
  out[get_global_id(0)] = mine;
}
