// args: --global 16777216 --local 256 --arg shift=5 --arg steps=256
// buffers: data=16777216
// Short arms in a hot loop, chosen by one bit of the id.
kernel void short_arms(global float *data, int shift, int steps) {
  int i = get_global_id(0);
  float v = data[i];
  for (int k = 0; k < steps; k++) {
    if ((i >> shift) + k & 1)
      v = v * 0.5f + 0.1f;
    else
      v = v * v;
  }
  data[i] = v;
}
