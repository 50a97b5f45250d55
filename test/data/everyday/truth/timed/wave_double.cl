// args: --global 16777216 --local 256 --arg steps=16
// buffers: data=16777216
// The same, with M_PI.
kernel void wave_double(global float *data, int steps) {
  float v = data[get_global_id(0)];
  for (int k = 0; k < steps; k++)
    v = v > 0.25f ? 0.5f * sin(M_PI * v) : 2.0f * v;
  data[get_global_id(0)] = v;
}
