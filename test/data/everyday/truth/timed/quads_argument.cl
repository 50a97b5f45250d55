// args: --global 4194304 --local 256 --arg n=128 --arg first=0
// buffers: in=16777216 out=4194304
// The same, side by side in a tile that is not known to be aligned.
kernel void quads_argument(global const float *in, global float *out, int n, int first) {
  local float tile[1024];
  int lid = get_local_id(0);
  for (int k = 0; k < 4; k++)
    tile[k * 256 + lid] = in[get_group_id(0) * 1024 + k * 256 + lid];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0.0f;
  for (int j = 0; j < n; j++)
    for (int k = 0; k < 4; k++)
      sum = 0.5f * sum + tile[first + ((lid + j) & 255) * 4 + k];
  out[get_global_id(0)] = sum;
}
