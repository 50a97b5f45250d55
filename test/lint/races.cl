// RUN: %verify --select correctness --local 64 %s
kernel void scan_in_place(global int *data) {
  local int sum[64];
  int lid = get_local_id(0);
  sum[lid] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int reach = 1; reach < 64; reach *= 2) {
    if (lid >= reach)
      sum[lid] += sum[lid - reach]; // error: missing-barrier
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  data[get_global_id(0)] = sum[lid];
}
kernel void tree_without_barriers(global int *data) {
  local int sum[64];
  int lid = get_local_id(0);
  sum[lid] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int reach = 32; reach > 0; reach /= 2)
    if (lid < reach)
      sum[lid] += sum[lid + reach]; // error: missing-barrier
}
kernel void broadcast(global int *data) {
  local int first;
  if (get_local_id(0) == 0)
    first = data[get_global_id(0)];
  data[get_global_id(0)] -= first; // error: missing-barrier
}
kernel void two_buffers_in_turn(global int *data, int rounds) {
  local int ring[2][64];
  int lid = get_local_id(0), v = data[get_global_id(0)];
  for (int r = 0; r < rounds; ++r) {
    ring[r & 1][lid] = v;
    barrier(CLK_LOCAL_MEM_FENCE);
    v += ring[r & 1][(lid + 1) & 63];
  }
  data[get_global_id(0)] = v;
}
kernel void local_counter(global int *out) {
  local int count;
  if (get_local_id(0) == 0)
    count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  count++; // error: write-race
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = count;
}
kernel void halves_collide(global const int *in, global int *out) {
  out[get_global_id(0) / 2] = in[get_global_id(0)]; // error: write-race
}
kernel void every_leader_one_slot(global int *out) {
  if (get_local_id(0) == 0)
    out[0] = get_group_id(0); // warning: write-race
}
kernel void all_store_the_same(global const int *in, global int *out) {
  out[get_group_id(0)] = in[get_group_id(0)] * 2;
}
kernel void shift_in_place(global int *data) {
  data[get_global_id(0)] = data[get_global_id(0) + 1]; // error: missing-barrier
}
kernel void no_flags(global int *data) {
  local int near[64];
  near[get_local_id(0)] = data[get_global_id(0)];
  barrier(0); // error: barrier-fence
  data[get_global_id(0)] = near[get_local_id(0) ^ 1];
}
kernel void fence_is_no_barrier(global int *data) {
  local int near[64];
  near[get_local_id(0)] = data[get_global_id(0)];
  mem_fence(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = near[get_local_id(0) ^ 1]; // error: missing-barrier
}
kernel void before_the_start(global int *data) {
  local int near[64];
  int lid = get_local_id(0);
  near[lid] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = near[lid - 1]; // error: local-out-of-bounds
}
kernel void one_trip_too_many(global int *data) {
  local int near[64];
  near[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  int sum = 0;
  for (int i = 0; i <= 64; ++i)
    sum += near[i]; // error: local-out-of-bounds
  data[get_global_id(0)] = sum;
}
