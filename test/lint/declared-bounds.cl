// RUN: %verify --select correctness --global 256 --local 64 %s
#define AT get_global_id(0)
#define ME get_local_id(0)

kernel void last_trip(global float *out) {
  float window[300];
  for (int k = 0; k <= 300; ++k)
    window[k] = k; // error: private-out-of-bounds: uses window[300]
  out[AT] = window[AT];
}
kernel void constant_index(global float *out) {
  float three[3] = {1, 2, 3};
  out[AT] = three[3]; // error: private-out-of-bounds: 'three' has 3 elements
}
kernel void before_the_start(global float *out) {
  float sums[4] = {0};
  for (int k = 0; k < 4; ++k)
    sums[k] = sums[k - 1] + out[AT]; // error: private-out-of-bounds: before the start
  out[AT] = sums[3];
}
kernel void by_the_id(global float *out) {
  float table[32] = {0};
  out[AT] = table[ME]; // error: private-out-of-bounds: work-item 32 uses table[32]
}
kernel void too_wide_a_load(global float4 *out) {
  float six[6] = {0};
  out[AT] = vload4(1, six); // error: private-out-of-bounds
}
kernel void test_is_off_by_one(global const uint *in, global int *out) {
  int seen[8] = {0};
  const uint kind = in[AT];
  if (kind <= 8)
    seen[kind] = 1; // warning: private-out-of-bounds: lets 8 through
  out[AT] = seen[AT % 8];
}
kernel void slot_is_off_by_one(global const int *in, global int *out) {
  local int queue[32], length;
  if (ME == 0)
    length = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const int slot = atomic_inc(&length);
  if (slot <= 32)
    queue[slot] = in[AT]; // warning: local-out-of-bounds: lets 32 through
}
#define QUEUE(NAME, TAIL)                                                                          \
  kernel void NAME(global const int *in, global int *out) {                                        \
    local int queue[256];                                                                          \
    int length = 0;                                                                                \
    for (int round = 0; round < 100; ++round) {                                                    \
      queue[length + ME] = in[round * 64 + ME];                                                    \
      barrier(CLK_LOCAL_MEM_FENCE);                                                                \
      length += in[round];                                                                         \
      if (length > 256 - 64) {                                                                     \
        const int whole = length / 64 * 64;                                                        \
        TAIL out[AT] = queue[whole + ME];                                                          \
        length -= whole;                                                                           \
      }                                                                                            \
      barrier(CLK_LOCAL_MEM_FENCE);                                                                \
    }                                                                                              \
  }
QUEUE(tail_of_a_full_queue, ) // warning: local-out-of-bounds: lets 256 through
QUEUE(tail_is_tested, if (whole + ME < 256))

kernel void data_stops_the_counter(global const int *in, global int *out) {
  int found[4] = {0}, count = 0;
  for (int k = 0; k < 16; ++k)
    if (in[AT * 16 + k])
      found[count++] = k;
  out[AT] = found[0];
}
kernel void an_argument_stops_it(global float *out, int taps) {
  float weight[8] = {0};
  for (int k = 0; k < taps; ++k)
    weight[k] = k;
  out[AT] = weight[0];
}
kernel void an_argument_skips_the_rest(global float *out, int taps) {
  float weight[8] = {0};
  for (int k = 0; k < 16; ++k)
    if (k < taps)
      weight[k] = k;
  out[AT] = weight[0];
}
float pick(const float *from, int length) { return length > 4 ? from[4] : from[0]; }
kernel void a_constant_skips_it(global float *out) {
  float four[4] = {out[AT]};
  out[AT] = pick(four, 4);
}
kernel void rows_as_one_run(global float *out) {
  float grid[2][4] = {0};
  for (int k = 0; k < 8; ++k)
    grid[0][k] = k;
  out[AT] = grid[1][AT % 4];
}
kernel void test_is_right_or_about_something_else(global const uint *in, global int *out) {
  int seen[8] = {0};
  const uint kind = in[AT];
  if (kind < 8)
    seen[kind] = 1;
  if (kind < 1000)
    seen[kind] += 1;
  out[AT] = seen[AT % 8];
}
