// args: --global 4096,4096 --local 32,8 --arg w=4096 --arg size=5
// buffers: in=16793604 out=16777216
// The same, for a size that is an argument.
kernel void median_any(global const float *in, global float *out, int w, int size) {
  int at = get_global_id(1) * w + get_global_id(0), n = size * size;
  float v[49];
  for (int j = 0; j < size; j++)
    for (int i = 0; i < size; i++)
      v[j * size + i] = in[at + j * w + i];
  for (int i = 0; i <= n / 2; i++)
    for (int j = i + 1; j < n; j++) {
      float low = fmin(v[i], v[j]);
      v[j] = fmax(v[i], v[j]);
      v[i] = low;
    }
  out[at] = v[n / 2];
}
