// args: --global 4194304 --local 256 --arg n=128
// buffers: in=16777216 out=4194304
// Dot products with four words of a tile that lie far apart.
kernel void quads_apart(global const float *in, global float *out, int n) {
  local float tile[1024];
  int lid = get_local_id(0);
  for (int k = 0; k < 4; k++)
    tile[k * 256 + lid] = in[get_group_id(0) * 1024 + k * 256 + lid];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0.0f;
  for (int j = 0; j < n; j++)
    for (int k = 0; k < 4; k++)
      sum = 0.5f * sum + tile[k * 256 + ((lid + j) & 255)];
  out[get_global_id(0)] = sum;
}
