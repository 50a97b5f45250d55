// args: --global 16777216 --local 256 --arg shift=5 --arg steps=16
// buffers: data=16777216
// Arms that differ only in an argument.
kernel void alike_arms(global float *data, int shift, int steps) {
  int i = get_global_id(0);
  float v = data[i];
  for (int k = 0; k < steps; k++) {
    if ((i >> shift) + k & 1)
      v = log(v + 2.0f);
    else
      v = log(v + 3.0f);
  }
  data[i] = v;
}
