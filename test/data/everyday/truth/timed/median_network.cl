// args: --global 4096,4096 --local 32,8 --arg w=4096
// buffers: in=16793604 out=16777216
// The median of 5x5 pixels, sorted by constant indices.
kernel void median_network(global const float *in, global float *out, int w) {
  int at = get_global_id(1) * w + get_global_id(0);
  float v[25];
#pragma unroll
  for (int k = 0; k < 25; k++)
    v[k] = in[at + k / 5 * w + k % 5];
#pragma unroll
  for (int i = 0; i < 13; i++)
#pragma unroll
    for (int j = i + 1; j < 25; j++) {
      float low = fmin(v[i], v[j]);
      v[j] = fmax(v[i], v[j]);
      v[i] = low;
    }
  out[at] = v[12];
}
