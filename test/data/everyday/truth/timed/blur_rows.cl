// args: --global 8192,8192 --local 256,1 --arg w=8192 --arg r=8
// buffers: in=67108864 out=67108864
// A horizontal box blur.
kernel void blur_rows(global const float *in, global float *out, int w, int r) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0.0f;
  for (int k = -r; k <= r; k++)
    sum += in[y * w + clamp(x + k, 0, w - 1)];
  out[y * w + x] = sum / (2 * r + 1);
}
