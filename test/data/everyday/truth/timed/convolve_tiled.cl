// args: --global 4096,4096 --local 32,8 --arg w=4096 --arg h=4096
// buffers: in=16777216 out=16777216 weights=49
// A 7x7 filter from a tile.
kernel void convolve_tiled(global const float *in, global float *out, constant float *weights,
                           int w, int h) {
  local float tile[14][38];
  int lx = get_local_id(0), ly = get_local_id(1);
  int left = get_group_id(0) * 32 - 3, top = get_group_id(1) * 8 - 3;
  for (int j = ly; j < 14; j += 8)
    for (int i = lx; i < 38; i += 32)
      tile[j][i] = in[clamp(top + j, 0, h - 1) * w + clamp(left + i, 0, w - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0.0f;
  for (int j = 0; j < 7; j++)
    for (int i = 0; i < 7; i++)
      sum += weights[j * 7 + i] * tile[ly + j][lx + i];
  out[get_global_id(1) * w + get_global_id(0)] = sum;
}
