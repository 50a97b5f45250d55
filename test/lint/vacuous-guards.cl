// RUN: %verify --select correctness %s
#define AT get_global_id(0)

kernel void remainder_by_subtraction(global float *out, global const float *gain, int width) {
  const int i = AT, row = i / width, column = i - row * width;
  if (column >= width) // warning: vacuous-guard: 'i / width' grows with the launch
    return;
  out[i] *= gain[row];
}
kernel void own_size(global float *out, int count) {
  if (AT < get_global_size(0)) // warning: vacuous-guard: 'count' is never used
    out[AT] = 0;
}
kernel void own_size_with_nothing_better(global float *out) {
  if (AT < get_global_size(0)) // note: vacuous-guard
    out[AT] = 0;
}
kernel void never_negative(global const float *in, global float *out) {
  if (AT - 1 >= 0) // warning: vacuous-guard: never negative
    out[AT] = in[AT - 1];
}
kernel void both_ends(global const float *in, global float *out, int n, int by) {
  const int from = (int)AT + by;
  if (from >= 0 || from < n) // warning: vacuous-guard: the other end
    out[AT] = in[from];
  if (from >= n && from < 0) // warning: vacuous-guard: the other end
    return;
  out[AT] += in[from];
}
kernel void both_axes(global float *out, int width, int height, int pitch) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width && y >= height) // warning: vacuous-guard: only one edge
    return;
  out[y * pitch + x] = 0;
}
kernel void chained(global const float *in, global float *out, int n) {
  const int from = (int)AT - 2;
  if (0 <= from < n) // warning: vacuous-guard: two comparisons
    out[AT] = in[from];
}

kernel void quotient_is_tested_too(global float *out, global const float *gain, int width, int rows) {
  const int i = AT;
  if (i % width < width && i / width < rows)
    out[i] *= gain[i / width];
}
kernel void id_is_tested_too(global float *out, global const float *gain, int width, int count) {
  const int i = AT;
  if (i < count && i % width < width && AT < get_global_size(0))
    out[i] *= gain[i / width];
}
kernel void idle_in_this_build(global float *out) {
  if (AT % 32 < 32 && AT >= 0)
    out[AT] = 0;
}
kernel void upper_bound_catches_it(global const float *in, global float *out, uint n) {
  const size_t from = AT - 1;
  if (from >= 0 && from < n)
    out[AT] = in[from];
}
kernel void right_operators(global const float *in, global float *out, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1), from = x - 1;
  if (x >= width || y >= height)
    return;
  if (from < 0 || from >= width)
    return;
  out[y * width + x] = in[y * width + from];
}
kernel void each_axis_has_its_own_test_later(global float *a, global float *b, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width && y >= height)
    return;
  if (x < width && y == 0)
    a[x] = 0;
  if (y < height && x == 0)
    b[y] = 0;
}
