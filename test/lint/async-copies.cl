// RUN: %verify --select correctness --global 1024 --local 32 --buffer in=1024 %s
#define ME get_local_id(0)
#define AT get_global_id(0)
#define START (get_group_id(0) * 32)

kernel void in_and_out(global const float *in, global float *out) {
  local float row[32];
  event_t done = async_work_group_copy(row, in + START, 32, 0);
  wait_group_events(1, &done);
  row[ME] *= 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  done = async_work_group_strided_copy(out + START * 2, row, 32, 2, 0);
  wait_group_events(1, &done);
}
kernel void two_buffers_in_turn(global const float *in, global float *out) {
  local float rows[2][32];
  float sum = 0;
  event_t done = async_work_group_copy(rows[0], in, 32, 0);
  for (int i = 0; i < 8; ++i) {
    wait_group_events(1, &done);
    if (i < 7)
      done = async_work_group_copy(rows[~i & 1], in + 32 * (i + 1), 32, 0);
    sum += rows[i & 1][ME ^ 1];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[AT] = sum;
}
kernel void waits_on_a_guessed_path(global float *out, int rounds) {
  local float row[32];
  row[ME] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t done = async_work_group_copy(out + START, row, 32, 0);
  if (rounds < 0)
    wait_group_events(1, &done);
}
kernel void read_too_early(global const float *in, global float *out) {
  local float row[32];
  event_t done = async_work_group_copy(row, in + START, 32, 0);
  out[AT] = row[ME]; // error: unawaited-copy: row[0]
  wait_group_events(1, &done);
}
kernel void source_changed_too_early(global float *out) {
  local float row[32];
  row[ME] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t done = async_work_group_copy(out + START, row, 32, 0);
  row[ME] = 2; // error: unawaited-copy
  wait_group_events(1, &done);
}
kernel void never_awaited(global float *out) {
  local float row[32];
  row[ME] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  async_work_group_copy(out + START, row, 32, 0); // error: unawaited-copy: ends without waiting
}
kernel void source_not_ready(global float *out) {
  local float row[32];
  row[ME] = 1;
  event_t done = async_work_group_copy(out + START, row, 32, 0); // error: missing-barrier: the copy reads it
  wait_group_events(1, &done);
}
kernel void refilled_while_read(global const float *in, global float *out) {
  local float row[32];
  float sum = 0;
  for (int i = 0; i < 4; ++i) {
    event_t done = async_work_group_copy(row, in + 32 * i, 32, 0); // error: missing-barrier
    wait_group_events(1, &done);
    sum += row[ME ^ 1];
  }
  out[AT] = sum;
}
kernel void counts_bytes(global const float *from, global float *out) {
  local float row[32];
  event_t done = async_work_group_copy(row, from, sizeof(row), 0); // error: local-out-of-bounds: elements, not bytes
  wait_group_events(1, &done);
  out[AT] = row[ME];
}
kernel void halo_past_the_end(global const float *in, global float *out) {
  local float row[33];
  event_t done = async_work_group_copy(row, in + START, 33, 0); // error: global-out-of-bounds: in[1024]
  wait_group_events(1, &done);
  out[AT] = row[ME] + row[ME + 1];
}
kernel void each_its_own(global const float *in, global float *out) {
  local float row[32];
  event_t done = async_work_group_copy(row + ME, in + AT, 1, 0); // error: barrier-divergence: different arguments
  wait_group_events(1, &done);
  out[AT] = row[ME];
}
