// RUN: %verify --select correctness --global 128 --local 32 %s
#define ME get_local_id(0)
#define AT get_global_id(0)

kernel void after_a_cycle_with_two_ways_in(global const int *in, global int *out) {
  local int row[32];
  int sum = 0, i = 0;
  if (ME % 3)
    goto odd;
even:
  sum += in[i++];
odd:
  sum -= in[i++];
  if (i < 9)
    goto even;
  row[ME] = sum;
  out[AT] = row[ME ^ 1]; // error: missing-barrier
}
kernel void the_same_with_a_barrier(global const int *in, global int *out) {
  local int row[32];
  int sum = 0, i = 0;
  if (ME % 3)
    goto odd;
even:
  sum += in[i++];
odd:
  sum -= in[i++];
  if (i < 9)
    goto even;
  row[ME] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[AT] = row[ME ^ 1];
}
kernel void cases_inside_a_loop(global int *out) {
  local int row[32][4];
  int left = 1 + ME % 5, at = 0;
  switch (left % 2) {
    do {
    case 0:
      row[ME][at++] = left--; // error: local-out-of-bounds
    default:
      row[ME][at++] = left--; // error: local-out-of-bounds
    } while (left > 0 && ME == 29 || at < 6 && ME == 31);
  }
}
kernel void group_enters_together(global int *out, int late) {
  int i = 0;
  if (late)
    goto second;
first:
  barrier(CLK_GLOBAL_MEM_FENCE);
second:
  out[AT] += i;
  if (++i < 4)
    goto first;
}
kernel void flag_that_all_store_alike(global int *out) {
  local int odd[32];
  odd[ME] = get_group_id(0) % 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (odd[ME ^ 1])
    barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void flag_of_each_its_own(global int *in) {
  local int odd[32];
  odd[ME] = in[AT] % 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (odd[ME ^ 1])
    barrier(CLK_LOCAL_MEM_FENCE); // warning: barrier-divergence
}
