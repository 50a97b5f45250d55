// args: --global 16777216 --local 256 --arg steps=16
// buffers: data=16777216
// The same, with double literals that floats hold exactly.
kernel void wave_exact(global float *data, int steps) {
  float v = data[get_global_id(0)];
  for (int k = 0; k < steps; k++)
    v = v > 0.25 ? 0.5 * sin(M_PI_F * v) : 2.0 * v;
  data[get_global_id(0)] = v;
}
