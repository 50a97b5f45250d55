// args: --global 4096,4096 --local 32,8 --arg w=4096 --arg h=4096 --arg r=3
// buffers: in=16777216 out=16777216 weights=1024
// A square filter of any radius, clamped at the edges.
kernel void convolve(global const float *in, global float *out, constant float *weights, int w,
                     int h, int r) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0.0f;
  for (int j = -r; j <= r; j++)
    for (int i = -r; i <= r; i++)
      sum += weights[(j + r) * (2 * r + 1) + i + r] *
             in[clamp(y + j, 0, h - 1) * w + clamp(x + i, 0, w - 1)];
  out[y * w + x] = sum;
}
