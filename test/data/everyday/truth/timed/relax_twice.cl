// args: --global 16777216 --local 256 --arg steps=32
// buffers: data=16777216
// The same, with a barrier too many.
kernel void relax_twice(global float *data, int steps) {
  local float tile[2][258];
  int lid = get_local_id(0) + 1;
  tile[0][lid] = data[get_global_id(0)];
  if (lid < 3)
    tile[lid - 1][0] = tile[lid - 1][257] = 0.0f;
  for (int k = 0; k < steps; k++) {
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[~k & 1][lid] = 0.5f * (tile[k & 1][lid - 1] + tile[k & 1][lid + 1]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  data[get_global_id(0)] = tile[steps & 1][lid];
}
