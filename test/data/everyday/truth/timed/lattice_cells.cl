// args: --global 8388608 --local 128
// buffers: in=75497472 out=75497472
// The same, with a cell's populations side by side.
kernel void lattice_cells(global const float *in, global float *out) {
  int i = get_global_id(0);
  float f[9], density = 0.0f;
  for (int q = 0; q < 9; q++)
    density += f[q] = in[9 * i + q];
  for (int q = 0; q < 9; q++)
    out[9 * i + q] = mix(f[q], density / 9.0f, 0.6f);
}
