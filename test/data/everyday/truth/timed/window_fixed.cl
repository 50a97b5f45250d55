// args: --global 4096,4096 --local 32,8 --arg w=4096
// buffers: in=16785410 out=16777216
// The spread of nine pixels.
float spread(const float *v, int n) {
  float mean = 0.0f, sum = 0.0f;
  for (int k = 0; k < n; k++)
    mean += v[k] / n;
  for (int k = 0; k < n; k++)
    sum += fabs(v[k] - mean);
  return sum;
}
kernel void window_fixed(global const float *in, global float *out, int w) {
  int at = get_global_id(1) * w + get_global_id(0);
  float v[9];
  for (int k = 0; k < 9; k++)
    v[k] = in[at + k / 3 * w + k % 3];
  out[at] = spread(v, 9);
}
