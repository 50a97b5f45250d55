// args: --global 4096,4096 --local 32,8 --arg w=4096
// buffers: in=16785410 out=16777216
// The median of the nine, by insertion.
kernel void window_sorted(global const float *in, global float *out, int w) {
  int at = get_global_id(1) * w + get_global_id(0);
  float v[9];
  for (int k = 0; k < 9; k++) {
    float next = in[at + k / 3 * w + k % 3];
    int j = k;
    for (; j > 0 && v[j - 1] > next; j--)
      v[j] = v[j - 1];
    v[j] = next;
  }
  out[at] = v[4];
}
