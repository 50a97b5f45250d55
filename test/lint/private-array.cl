// RUN: %verify --select private-array %s
kernel void constant_loops(global float *data) {
  float v[4];
  for (int i = 0; i < 4; ++i)
    v[i] = data[i * get_global_size(0) + get_global_id(0)];
  for (int i = 0; i < 4; ++i)
    data[i * get_global_size(0) + get_global_id(0)] = v[3 - i];
}
kernel void counter_through_a_window(global const float *in, global float *out, int width) {
  int x = get_global_id(0), y = get_global_id(1), n = 0;
  float v[8];
  for (int row = y - 1; row < y + 2; ++row)
    for (int dx = -1; dx <= 1; ++dx)
      v[n++ % 8] = in[row * width + x + dx];
  out[y * width + x] = v[2] + v[7];
}
kernel void counter_skips_the_centre(global const float *in, global float *out) {
  int x = get_global_id(0), n = 0;
  float v[4];
  for (int dx = -2; dx <= 2; ++dx)
    if (dx != 0)
      v[n++] = in[x + dx];
  out[x] = v[0] * v[3];
}
kernel void counter_follows_data(global const float *in, global float *out) {
  int x = get_global_id(0), n = 0;
  float v[32] = {0}; // warning: private-array: v[n++]
  for (int dx = 0; dx < 32; ++dx)
    if (in[x + dx] > 0)
      v[n++] = in[x + dx];
  out[x] = v[0] * v[3];
}
