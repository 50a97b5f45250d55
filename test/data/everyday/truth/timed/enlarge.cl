// args: --global 4096,4096 --local 32,8 --arg size=2
// buffers: in=16777216 out=67108864
// Writes each pixel as a square.
kernel void enlarge(global const float *in, global float *out, int size) {
  int x = get_global_id(0), y = get_global_id(1), w = get_global_size(0);
  float value = in[y * w + x];
  for (int j = 0; j < size; j++)
    for (int i = 0; i < size; i++)
      out[(y * size + j) * w * size + x * size + i] = value;
}
