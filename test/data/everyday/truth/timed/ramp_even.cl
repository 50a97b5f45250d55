// args: --global 16777216 --local 256 --arg n=144
// buffers: data=16777216
// A loop of the same length everywhere.
kernel void ramp_even(global float *data, int n) {
  float v = data[get_global_id(0)];
  for (int k = 0; k < n; k++)
    v = fma(v * v, 0.5f, 0.25f);
  data[get_global_id(0)] = v;
}
