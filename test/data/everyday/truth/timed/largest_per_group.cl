// args: --global 33554432 --local 256
// buffers: in=33554432 largest=1
// The largest value, with one atomic for each group.
kernel void largest_per_group(global const uint *in, global uint *largest) {
  local uint most;
  if (get_local_id(0) == 0)
    most = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_max(&most, in[get_global_id(0)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0)
    atomic_max(largest, most);
}
