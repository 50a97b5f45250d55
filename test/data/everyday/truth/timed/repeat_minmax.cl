// args: --global 8388608 --local 256 --arg steps=128
// buffers: in=8388608 out=8388608
// One operation, many times.
kernel void repeat_minmax(global const float *in, global float *out, int steps) {
  float v = in[get_global_id(0)];
  for (int k = 0; k < steps; k++)
    v = fmin(fmax(v, 0.01f * k), 3.0f - v);
  out[get_global_id(0)] = v;
}
