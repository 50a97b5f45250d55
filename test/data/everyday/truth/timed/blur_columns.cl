// args: --global 8192,8192 --local 32,8 --arg w=8192 --arg h=8192 --arg r=8
// buffers: in=67108864 out=67108864
// A vertical box blur.
kernel void blur_columns(global const float *in, global float *out, int w, int h, int r) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0.0f;
  for (int k = -r; k <= r; k++)
    sum += in[clamp(y + k, 0, h - 1) * w + x];
  out[y * w + x] = sum / (2 * r + 1);
}
