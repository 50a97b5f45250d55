// RUN: %verify --select correctness,redundant-barrier --global 1024 --local 64 --arg points=1000 --buffer starts=40 %s
#define AT get_global_id(0)
#define ME get_local_id(0)

kernel void count_is_only_a_stride(global const float *planes, global float *out, int points) {
  out[AT] = planes[2 * points + AT]; // warning: global-out-of-bounds: 'points' rounded up
}
kernel void count_is_tested_too(global const float *planes, global float *out, int points) {
  if (AT < points)
    out[AT] = planes[2 * points + AT];
}

kernel void lane_after_the_test(global const int *ends, global const float *in, global float *out) {
  const int row = AT / 32, lane = ME % 32;
  float sum = 0;
  for (int k = ends[row]; k < ends[row + 1]; k += 32)
    sum += in[k + lane]; // warning: global-out-of-bounds: a length that is loaded
  out[AT] = sum;
}
kernel void lane_in_the_test(global const int *ends, global const float *in, global float *out) {
  const int row = AT / 32, lane = ME % 32;
  float sum = 0;
  for (int k = ends[row] + lane; k < ends[row + 1]; k += 32)
    sum += in[k];
  for (int k = ends[row]; k < ends[row + 1]; k += 32)
    sum += k + lane < ends[row + 1] ? in[k + lane] : 0;
  out[AT] = sum;
}
kernel void an_argument_may_be_round(global const float *in, global float *out, int length) {
  float sum = 0;
  for (int k = 0; k < length; k += 64)
    sum += in[k + ME];
  out[AT] = sum;
}

kernel void data_keeps_out_the_low_ids(global const int *last, global int *starts) {
  if ((int)AT > last[0])
    starts[AT] = 0; // warning: global-out-of-bounds: data that leads here
}
kernel void data_keeps_out_the_high_ids(global const int *last, global int *starts) {
  if ((int)AT <= last[0])
    starts[AT] = 0;
}

typedef struct { int length, start; } View;
kernel void launch_covers_the_interior(global const float *in, global float *out, View view) {
  const int i = get_group_id(0) * get_local_size(0) + ME;
  const float here = in[view.start + i + 2]; // warning: global-out-of-bounds: only once it has loaded
  if (i < view.length - 2)
    out[i + 1] = here;
}
kernel void launch_covers_the_whole(global const float *in, global float *out, View view) {
  const int i = AT;
  const float here = in[view.start + i];
  if (i > 0 && i < view.length - 1)
    out[i] = here;
}

kernel void count_for_size(global int *out) {
  out[get_group_id(0) * get_num_groups(0) + ME] = 1; // error: group-size-assumption: as there are groups
}
kernel void table_of_groups(global int *out) {
  if (ME < get_num_groups(0))
    out[get_group_id(0) * get_num_groups(0) + ME] = 1;
}

typedef struct { float place, mass; } Body;
#define BODIES(NAME, PADDING, TEST)                                                                \
  kernel void NAME(global const int *pick, global float *out) {                                    \
    local Body near[64];                                                                           \
    if (pick[AT] >= 0)                                                                             \
      near[ME].place = pick[AT], near[ME].mass = 1;                                                \
    else                                                                                           \
      near[ME].place = -1 PADDING;                                                                 \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    if (TEST)                                                                                      \
      out[AT] = near[ME ^ 1].mass;                                                                 \
  }
#define NO_MASS , near[ME].mass = 0
BODIES(field_left_out, , true) // warning: uninitialized-local: data that leads here
BODIES(every_field_set, NO_MASS, true)
BODIES(padding_is_skipped, , near[ME ^ 1].place >= 0)

kernel void flag_ends_the_loop(global const int *in, global int *out) {
  local int found;
  if (ME == 0)
    found = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  int k = 0;
  for (; k < 16 && !found; ++k) {
    if (in[k * 64 + ME])
      found = 1; // warning: missing-barrier
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[AT] = k;
}
