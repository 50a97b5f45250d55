// args: --global 4096,4096 --local 32,8 --arg w=4096
// buffers: in=16785410 out=16777216
// The same, less the pixel that is brightest.
kernel void window_best(global const float *in, global float *out, int w) {
  int at = get_global_id(1) * w + get_global_id(0), best = 0;
  float v[9], sum = 0.0f, most = 0.0f;
  for (int k = 0; k < 9; k++) {
    sum += v[k] = in[at + k / 3 * w + k % 3];
    if (v[k] > most) {
      most = v[k];
      best = k;
    }
  }
  out[at] = sum - v[8 - best];
}
