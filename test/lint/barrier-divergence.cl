// RUN: %verify --select correctness --local 64 -cl-std=CL2.0 %s
kernel void by_item(void) {
  if (get_local_id(0) == 0)
    barrier(CLK_LOCAL_MEM_FENCE); // error: barrier-divergence
}
kernel void by_group(void) {
  if (get_group_id(0) == 0)
    barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void always_true_for_this_size(void) {
  if (get_local_id(0) < 64)
    barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void same_for_a_whole_group(void) {
  if (get_global_id(0) / 64 % 2)
    barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void trip_count_by_item(void) {
  for (int i = get_local_id(0); i < 100; i += 64)
    barrier(CLK_LOCAL_MEM_FENCE); // error: barrier-divergence
}
kernel void equal_trip_counts(void) {
  for (int i = get_local_id(0); i < 128; i += 64)
    barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void long_ragged_loop(int count) {
  for (int i = get_local_id(0); i < count; i += 64)
    barrier(CLK_LOCAL_MEM_FENCE); // warning: barrier-divergence
}
kernel void one_in_each_arm(void) {
  if (get_local_id(0) & 1)
    barrier(CLK_LOCAL_MEM_FENCE); // error: barrier-divergence
  else
    barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void by_switch(void) {
  switch (get_local_id(0) % 3) {
  case 1:
    work_group_barrier(CLK_LOCAL_MEM_FENCE); // error: barrier-divergence
  }
}
kernel void skipped_by_continue(int rounds) {
  for (int r = 0; r < 4; ++r) {
    if (get_local_id(0) < r)
      continue;
    barrier(CLK_LOCAL_MEM_FENCE); // error: barrier-divergence
  }
}
kernel void through_a_flag(void) {
  int wait = 0;
  if (get_local_id(0) < 4)
    wait = 1;
  if (wait)
    barrier(CLK_LOCAL_MEM_FENCE); // error: barrier-divergence
}
kernel void on_the_groups_data(global const int *length) {
  for (int i = 0; i < length[get_group_id(0)]; ++i)
    barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void on_a_collective(global const int *data) {
  if (work_group_any(data[get_global_id(0)]))
    barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void async_copy(global const float *in, local float *tile) {
  if (get_local_id(0) == 0) {
    event_t done = async_work_group_copy(tile, in, 64, 0); // error: barrier-divergence
    wait_group_events(1, &done);
  }
}
kernel void return_after_the_last(global int *out) {
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) != 0)
    return;
  out[get_group_id(0)] = 1;
}
#define WAIT_IF_LOW(limit) if (get_local_id(0) < (limit)) barrier(CLK_LOCAL_MEM_FENCE)
kernel void one_macro_holds_both(void) {
  WAIT_IF_LOW(4); // error: barrier-divergence: a condition in 'WAIT_IF_LOW(4)' holds for
}
