// args: --global 65536 --local 256 --arg w=65536 --arg h=1024
// buffers: in=67108864 out=67108864
// Running sums down the columns.
kernel void integral_columns(global const float *in, global float *out, int w, int h) {
  int x = get_global_id(0);
  float sum = 0.0f;
  for (int y = 0; y < h; y++)
    out[y * w + x] = sum += in[y * w + x];
}
