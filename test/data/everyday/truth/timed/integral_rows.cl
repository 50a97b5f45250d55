// args: --global 65536 --local 256 --arg w=1024
// buffers: in=67108864 out=67108864
// Running sums along the rows.
kernel void integral_rows(global const float *in, global float *out, int w) {
  int y = get_global_id(0);
  float sum = 0.0f;
  for (int x = 0; x < w; x++)
    out[y * w + x] = sum += in[y * w + x];
}
