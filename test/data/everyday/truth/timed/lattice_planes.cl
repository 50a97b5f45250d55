// args: --global 8388608 --local 128 --arg n=8388608
// buffers: in=75497472 out=75497472
// Relaxes nine populations, each in its own plane.
kernel void lattice_planes(global const float *in, global float *out, int n) {
  int i = get_global_id(0);
  float f[9], density = 0.0f;
  for (int q = 0; q < 9; q++)
    density += f[q] = in[q * n + i];
  for (int q = 0; q < 9; q++)
    out[q * n + i] = mix(f[q], density / 9.0f, 0.6f);
}
