// args: --global 67108864 --local 512
// buffers: in=67108864 out=67108864
// Reverses each group's part through a tile that is far too large.
kernel void large_tile(global const float *in, global float *out) {
  local float tile[11000];
  int lid = get_local_id(0);
  tile[lid] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = tile[get_local_size(0) - 1 - lid];
}
