// RUN: %verify --select correctness --global 256 --local 64 --arg n=200 -DSPLICE= %s
#define AT get_global_id(0)

kernel void never_set(global float *out) {
  float gain;
  out[AT] *= gain; // error: uninitialized-private: 'gain' is read before it is set
}
float helper_sum(global const float *in) {
  float sum;
  for (int k = 0; k < 4; ++k)
    sum += in[k]; // error: uninitialized-private: 'sum'
  return sum;
}
kernel void in_a_helper(global const float *in, global float *out) { out[AT] = helper_sum(in); }
kernel void sums_start_as_garbage(global const float *in, global float *out, int rows) {
  float sum[4];
  for (int row = 0; row < rows; ++row)
    for (int k = 0; k < 4; ++k)
      sum[k] += in[row * 4 + k]; // error: uninitialized-private: without having set sum[0]
  out[AT] = sum[0] + sum[3];
}
kernel void one_element_short(global const float *in, global float *out) {
  float tap[40], sum = 0;
  for (int k = 0; k < 39; ++k)
    tap[k] = in[AT + k];
  for (int k = 0; k < 40; ++k)
    sum += tap[k]; // error: uninitialized-private: without having set tap[39]
  out[AT] = sum;
}
kernel void fixed_element(global float *out) {
  float pair[2];
  pair[0] = out[AT];
  out[AT] = pair[0] * pair[1]; // error: uninitialized-private: 'pair'
}
kernel void field(global float *out) {
  struct { float low, high; } span;
  span.low = out[AT];
  out[AT] = span.high - span.low; // error: uninitialized-private: 'span'
}
kernel void component_in_a_length(global float *out) {
  float4 v;
  v.xyz = vload3(AT, out + 1024);
  out[AT] = length(v); // error: uninitialized-private: 'v'
}
kernel void component_skipped(global float4 *out) {
  float4 v;
  v.x = 1, v.z = 2, v.w = 3;
  out[AT] = v; // error: uninitialized-private: 'v'
}
kernel void last_component_mistyped(global float4 *out, float a) {
  float4 v;
#if KIND == 0
  v.x = a, v.y = 2 * a, v.z = 3 * a, v.z = 4 * a;
#else
  v = a;
#endif
  out[AT] = v; // error: uninitialized-private: 'v'
}
kernel void only_the_first_lanes_set_it(global int *out) {
  int value;
  if (get_local_id(0) < 16)
    value = 7;
  out[AT] = value; // error: uninitialized-private: work-item 16 gets here
}
kernel void one_test_of_data(global float *out) {
  float root;
  if (out[AT] > 0)
    root = sqrt(out[AT]);
  out[AT] = root; // warning: uninitialized-private: data that leads here
}

kernel void set_and_used_under_one_guard(global float *out, int n) {
  float v;
  if (AT < n)
    v = out[AT];
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (AT < n)
    out[AT] = v + 1;
}
kernel void set_and_used_on_the_same_data(global float *out) {
  float v, in = out[AT];
  if (in > 0)
    v = sqrt(in);
  if (in > 0)
    out[AT] = v;
}
kernel void tests_that_cover_all_data(global float *out) {
  float v, in = out[AT];
  if (in > 0)
    v = 1;
  else if (in <= 0)
    v = 2;
  out[AT] = v;
}
kernel void modes_that_the_host_keeps_to(global float *out, int mode) {
  float v;
  if (mode == 7)
    v = 1;
  else if (mode == 9)
    v = 2;
  out[AT] = v;
}
kernel void some_trip_finds_a_best(global const float *in, global int *out) {
  float best = INFINITY;
  int where;
  for (int k = 0; k < 8; ++k)
    if (in[AT * 8 + k] < best)
      best = in[AT * 8 + k], where = k;
  out[AT] = where;
}
kernel void previous_from_the_second_trip(global const float *in, global float *out) {
  float previous, sum = 0;
  for (int k = 0; k < 500; ++k) {
    sum += k ? in[k] - previous : 0;
    previous = in[k];
  }
  out[AT] = sum;
}
kernel void padding(global float4 *out) {
  float4 v;
  v.xyz = (float3)(1, 2, 3);
  out[AT] = v * 2;
}
typedef struct { int key, spare; } Pair;
kernel void unused_field(global Pair *out) {
  Pair p;
  p.key = AT;
  out[AT] = p;
}
kernel void as_many_as_an_argument_says(global const float *in, global float *out, int count) {
  float kept[16];
  for (int k = 0; k < min(count, 16); ++k)
    kept[k] = in[k];
  out[AT] = kept[3];
}
kernel void through_a_pointer(global float *out) {
  float cosine, sine = sincos(out[AT], &cosine);
  out[AT] = sine + cosine;
}
kernel void components_one_by_one(global float4 *out) {
  float4 rows[3];
  for (int k = 0; k < 3; ++k)
    rows[k].x = k, rows[k].y = 1, rows[k].zw = (float2)(0);
  out[AT] = rows[0] + rows[1] + rows[2];
}
kernel void the_host_splices_in_a_statement(global float *out) {
  float force;
  SPLICE
  out[AT] = force;
}
kernel void the_host_picks_an_arm(global float *out) {
  float scale;
#if defined(__SOME_VENDOR__)
  scale = 2;
#endif
  out[AT] = scale;
}
float overwrites(float result, float a) { return result = a * a; }
float adds_to(float sum, float a) {
  return sum + a; // error: uninitialized-private: 'total'
}
kernel void passed_to_helpers(global float *out) {
  float result, total;
  out[AT] = overwrites(result, out[AT]) + adds_to(total, 1);
}
void fill_for_this_build(float *pair) {
  pair[0] = 1;
#ifdef __SOME_VENDOR__
  pair[1] = 2;
#endif
}
kernel void a_helper_has_the_arm(global float *out) {
  float pair[2];
  fill_for_this_build(pair);
  out[AT] = pair[0] + pair[1];
}
kernel void shifted_out(global uchar *out) {
  uchar bits[2];
  for (int k = 0; k < 16; ++k)
    bits[k / 8] = bits[k / 8] << 1 | k % 2;
  out[AT] = bits[0] + bits[1];
}
