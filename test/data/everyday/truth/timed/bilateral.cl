// args: --global 4096,4096 --local 16,16 --arg w=4096 --arg h=4096 --arg r=3
// buffers: in=16777216 out=16777216
// An edge-preserving blur.
kernel void bilateral(global const float *in, global float *out, int w, int h, int r) {
  int x = get_global_id(0), y = get_global_id(1);
  float centre = in[y * w + x], sum = 0.0f, total = 0.0f;
  for (int j = -r; j <= r; j++)
    for (int i = -r; i <= r; i++) {
      float value = in[clamp(y + j, 0, h - 1) * w + clamp(x + i, 0, w - 1)];
      float weight = exp(-0.1f * (i * i + j * j) - 8.0f * (value - centre) * (value - centre));
      sum += weight * value;
      total += weight;
    }
  out[y * w + x] = sum / total;
}
