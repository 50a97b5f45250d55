// args: --global 16777216 --local 256 --arg least=128 --arg mask=31
// buffers: data=16777216
// The same on average, with a length that grows along the group.
kernel void ramp_uneven(global float *data, int least, int mask) {
  float v = data[get_global_id(0)];
  int n = least + (get_local_id(0) & mask);
  for (int k = 0; k < n; k++)
    v = fma(v * v, 0.5f, 0.25f);
  data[get_global_id(0)] = v;
}
