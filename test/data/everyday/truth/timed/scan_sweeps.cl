// args: --global 33554432 --local 256
// buffers: in=67108864 out=67108864
// A prefix sum in each group, up a tree and down again.
kernel void scan_sweeps(global const uint *in, global uint *out) {
  local uint sums[512];
  int lid = get_local_id(0), first = get_group_id(0) * 512;
  sums[lid] = in[first + lid];
  sums[lid + 256] = in[first + lid + 256];
  for (int step = 1; step < 512; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int i = (lid + 1) * 2 * step - 1;
    if (i < 512)
      sums[i] += sums[i - step];
  }
  for (int step = 128; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int i = (lid + 1) * 2 * step - 1;
    if (i + step < 512)
      sums[i + step] += sums[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[first + lid] = sums[lid];
  out[first + lid + 256] = sums[lid + 256];
}
