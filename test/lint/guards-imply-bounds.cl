// RUN: %verify --select correctness %s
#define IDS int i = get_global_id(0), me = get_local_id(0)

kernel void first_of_four(global float *data, int count) {
  int first = 4 * get_global_id(0);
  if (first >= count) return;
  vstore4((float4)0, 0, data + first); // warning: global-out-of-bounds: tests only the first
}
kernel void whole_vectors(global float *data, int count) {
  int first = 4 * get_global_id(0);
  if (first + 3 < count) vstore4((float4)0, 0, data + first);
}
kernel void counts_vectors(global float *data, int vectors) {
  if (get_global_id(0) < vectors) vstore4((float4)0, get_global_id(0), data);
}
kernel void each_tested(global float *data, int count) {
  int first = 2 * get_global_id(0);
  if (first >= count) return;
  data[first] = 0;
  if (first + 1 < count) data[first + 1] = 0;
}
kernel void left_neighbour(global const float *in, global float *out, int count) {
  IDS;
  if (i < count) out[i] = in[i - 1]; // warning: global-out-of-bounds: before the start
}
kernel void row_above(global const float *in, global float *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < w && y < h) out[y * w + x] = in[(y - 1) * w + x]; // warning: global-out-of-bounds
}
kernel void neighbours_kept_inside(global const float *in, global float *out, int count, int margin) {
  IDS;
  if (i >= count) return;
  out[i] = in[max(i - 1, 0)] + (i > 0 ? in[i - 1] : 0) + in[i + 1] + in[margin + i - 1];
  if (i >= margin) out[i] += in[i - 2];
}
kernel void clamped_elsewhere(global const float *in, global float *out, int count, int last) {
  IDS;
  float v = in[i < 2 * last + 9999999 ? i : 0];
  if (i < count) out[i] = v;
}
kernel void interior_only(global const float *in, global float *out, int count) {
  IDS;
  float v = in[i];
  if (i < count - 1) out[i] = in[i + 1] - v;
}
kernel void pads(global const float *in, global float *out, int count) {
  IDS;
  out[i] = i < count ? in[i] : 0;
}
kernel void picks(global const float *in, global float *out, int count) {
  IDS;
  float v = in[i];
  out[i] = i < count ? v : -v;
}
kernel void unguarded_product(global const float *a, global float *c, int rows, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[y * n + k]; // warning: global-out-of-bounds: only once it has loaded
  if (y < rows) c[y * get_global_size(0) + x] = sum;
}
// kernlint: --global 4096 --local 64 --arg count=1001 --buffer data=1001
kernel void ends_mid_launch(global float *data, int count) {
  if (2 * get_global_id(0) < count) vstore2((float2)0, get_global_id(0), data); // error: global-out-of-bounds: data[1001]
}
// kernlint: --buffer data=100
kernel void launch_unknown(global float *data) { data[get_global_id(0)] = 0; }
constant float weights[3] = {1, 2, 1};
kernel void table(global float *data) {
  for (int k = 0; k <= 3; ++k) data[get_global_id(0)] += weights[k]; // error: global-out-of-bounds: weights[3]
}

kernel void column_loads_a_row_of_angles(global const float *angles, global float *out, int width, int height) {
  const int x = get_group_id(0) * 16 + get_local_id(0), y = get_group_id(1) * 16 + get_local_id(1);
  const float angle = get_local_id(1) == 0 ? angles[get_group_id(1) * 16 + get_local_id(0)] : 0;
  if (x < width && y < height)
    out[y * width + x] = angle;
}
kernel void ids_on_both_sides(global const float *in, global float *out, int n) {
  IDS;
  const float early = in[i]; // warning: global-out-of-bounds
  if (i + me >= n + me) return;
  out[i] = early;
}
kernel void guard_of_pointers(global const char *in, global char *out, int n) {
  IDS;
  const char early = in[i]; // warning: global-out-of-bounds
  if (out + i >= out + n) return;
  out[i] = early;
}
