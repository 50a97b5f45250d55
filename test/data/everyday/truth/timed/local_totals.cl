// args: --global 1048576 --local 256 --arg mask=255 --arg n=64
// buffers: in=67108864 out=1048576
// Adds each element to one of a few totals in local memory.
kernel void local_totals(global const uint *in, global uint *out, int mask, int n) {
  local uint totals[256];
  int lid = get_local_id(0);
  totals[lid] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = 0; k < n; k++)
    atomic_add(totals + (lid & mask), in[k * get_global_size(0) + get_global_id(0)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = totals[lid];
}
