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
kernel void picked_by_selections(global float *data) {
  int x = get_global_id(0);
  float v[3] = {data[x] + 1, data[x] * 2, -data[x]};
  data[x] = v[x % 3];
}
kernel void too_many_selections(global float *data, int n) {
  int x = get_global_id(0);
  float v[16] = {data[x]}; // warning: private-array: v[(x + k) & 15]
  for (int k = 0; k < n; ++k)
    v[(x + k) & 15] += v[k & 15];
  data[x] = v[0];
}
kernel void table_of_constants(global float *data, int n) {
  int x = get_global_id(0);
  float gain[16] = {1, 3, 2, 7, 5, 9, 4, 6, 8, 2, 5, 3, 7, 1, 9, 4};
  for (int k = 0; k < n; ++k)
    data[x] *= gain[(x + k) & 15] + gain[k & 15];
}
kernel void long_loop_of_constant_length(global float *data) {
  float v[100], sum = 0;
  for (int k = 0; k < 100; ++k)
    sum += v[k] = data[k * get_global_size(0) + get_global_id(0)];
  for (int k = 0; k < 100; ++k)
    sum = fabs(v[k] - sum);
  data[get_global_id(0)] = sum;
}
kernel void insertion_sort(global const float *in, global float *out) {
  float v[9];
  for (int k = 0; k < 9; ++k) {
    float next = in[get_global_id(0) + k];
    int j = k;
    for (; j > 0 && v[j - 1] > next; --j)
      v[j] = v[j - 1];
    v[j] = next;
  }
  out[get_global_id(0)] = v[4];
}
kernel void both_arms_count(global const float *in, global float *out) {
  int x = get_global_id(0), n = 0;
  float v[9];
  for (int dx = 0; dx < 9; ++dx)
    if (in[x + dx] > 0)
      v[n++] = in[x + dx];
    else
      v[n++] = 64;
  out[x] = v[0] * v[3];
}
kernel void only_at_the_border(global float *data, int width, int height, int border) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height || (x >= border && x < width - border && y >= border && y < height - border))
    return;
  float sum[4] = {0}; // note: private-array
  for (int k = 0; k < 9; ++k)
    sum[(x + k * y) & 3] += k;
  data[y * width + x] = sum[0] / sum[1];
}
