// RUN: %verify --select correctness -cl-std=CL2.0 %s
#define GROUP(n) __attribute__((reqd_work_group_size(n, 1, 1)))
#define WIDTH(n) __attribute__((intel_reqd_sub_group_size(n)))

GROUP(32) WIDTH(8) kernel void slot_for_each(global float *data) {
  local float slots[4];
  float top = sub_group_reduce_max(data[get_global_id(0)]);
  if (get_sub_group_local_id() == 0)
    slots[get_sub_group_id()] = top;
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = slots[0] + slots[1] + slots[2] + slots[3];
}
GROUP(32) WIDTH(8) kernel void too_few_slots(global float *data) {
  local float slots[3];
  float top = sub_group_reduce_max(data[get_global_id(0)]);
  if (get_sub_group_local_id() == 0)
    slots[get_sub_group_id()] = top; // error: local-out-of-bounds: slots[3]
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = slots[0];
}
GROUP(64) WIDTH(16) kernel void whole_sub_group_arrives(global float *data) {
  if (get_local_id(0) < 16)
    data[get_global_id(0)] = sub_group_reduce_add(data[get_global_id(0)]);
}
GROUP(64) WIDTH(16) kernel void half_a_sub_group_arrives(global float *data) {
  if (get_local_id(0) < 8)
    data[get_global_id(0)] = sub_group_reduce_add(1.0f); // error: barrier-divergence
}
GROUP(512) __attribute__((qcom_reqd_sub_group_size("full"))) kernel void widest(global float *data) {
  local float slots[4];
  if (get_sub_group_local_id() == 127)
    slots[get_sub_group_id()] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = slots[0] + slots[3];
}
GROUP(128) kernel void written_for_sixty_four(global float *data) {
  local float slots[2];
  float top = sub_group_reduce_max(data[get_global_id(0)]);
  if (get_sub_group_local_id() == 0)
    slots[get_sub_group_id()] = top; // note: launch-requirement: sub-groups of 64
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = slots[0] + slots[1];
}
GROUP(256) kernel void means_any_width(global float *data) {
  local float slots[2];
  if (get_sub_group_local_id() == get_sub_group_size() - 1)
    slots[get_sub_group_id()] = data[get_global_id(0)]; // warning: local-out-of-bounds: sub-groups of 32
}

GROUP(64) WIDTH(16) kernel void trade_within(global float *data) {
  local float seat[64];
  seat[get_local_id(0)] = data[get_global_id(0)];
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = seat[get_local_id(0) ^ 15];
}
GROUP(64) WIDTH(16) kernel void trade_across(global float *data) {
  local float seat[64];
  seat[get_local_id(0)] = data[get_global_id(0)];
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = seat[get_local_id(0) ^ 16]; // error: missing-barrier
}
GROUP(64) WIDTH(16) kernel void all_read_the_first(global float *data) {
  local float seat[64];
  seat[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  float first = sub_group_reduce_add(seat[0]);
  if (get_local_id(0) == 0)
    seat[0] = first; // error: missing-barrier
}
GROUP(64) WIDTH(16) kernel void narrow_scope(global float *data) {
  local float seat[64];
  seat[get_local_id(0)] = data[get_global_id(0)];
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group);
  data[get_global_id(0)] = seat[get_local_id(0) ^ 32]; // error: missing-barrier
}
GROUP(64) WIDTH(16) kernel void wide_scope(global float *data) {
  local float seat[64];
  seat[get_local_id(0)] = data[get_global_id(0)];
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_device);
  data[get_global_id(0)] = seat[get_local_id(0) ^ 32];
}
