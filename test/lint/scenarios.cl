// With no flags, defects are sought wherever some stand-ins lead, and judged over natural launches.
// RUN: %verify --select correctness,uncoalesced-access %s
#define ME get_local_id(0)
#define AT get_global_id(0)

kernel void array_sets_the_size(global float *data) {
  local float row[96 + 32];
  row[ME] = data[AT];
  data[AT] = row[127 - ME]; // warning: missing-barrier
}
kernel void behind_a_mode(global float *data, int mode) {
  local float row[64];
  row[ME] = data[AT];
  if (mode == 2) {
    data[AT] = 0;
  } else if (mode == 5) {
    data[AT] = row[63 - ME]; // warning: missing-barrier: mode = 5
  }
}
kernel void behind_a_stored_flag(global float *data, constant int *flags) {
  local float row[64];
  row[ME] = data[AT];
  if (flags[2] == 7)
    data[AT] = row[63 - ME]; // warning: missing-barrier: data that leads here
}
kernel void arms_that_exclude_each_other(global float *data, constant int *flags) {
  local float row[64];
  int fill = flags[0];
  if (fill == 3)
    row[ME] = data[AT];
  if (fill != 3)
    data[AT] = row[63 - ME];
}
kernel void bound_that_is_also_a_term(global float *data, int count, int recent) {
  local float row[64];
  float sum = 0;
  for (int start = 0; start < count; start += 64) {
    row[ME] = data[start + ME]; // warning: missing-barrier
    barrier(CLK_LOCAL_MEM_FENCE);
    if (start <= count - recent + (int)AT)
      sum += row[63 - ME];
  }
  data[(1 << 20) + AT] = sum;
}
kernel void right_in_one_row(global float *data, local float *row, int width) {
  int at = (get_group_id(1) + get_local_id(1)) * width + ME;
  row[ME] = data[at]; // note: launch-requirement: groups of 16x1
  barrier(CLK_LOCAL_MEM_FENCE);
  data[at] = row[get_local_size(0) - 1 - ME];
}
kernel void bound_is_the_group(global float *data, int columns) {
  if (get_global_id(0) >= columns)
    return;
  local float row[64];
  row[ME] = data[get_global_id(1) * 64 + ME];
  barrier(CLK_LOCAL_MEM_FENCE); // note: launch-requirement: columns = 64
  data[get_global_id(1) * 64 + ME] = row[63 - ME];
}
kernel void bound_is_the_data(global float *data, int count) {
  if (AT >= count)
    return;
  local float row[64];
  row[ME] = data[AT];
  barrier(CLK_LOCAL_MEM_FENCE); // warning: barrier-divergence
  data[AT] = row[ME & ~1];
}
kernel void steps_in_bytes(global char *view, ulong across, ulong down) {
  *(global float *)(view + get_global_id(1) * down + AT * across) += 1;
}
kernel void steps_in_elements(global float *view, int across, int down) {
  view[get_global_id(1) * down + AT * across] += 1;
}
kernel void down_the_columns(global float *grid, int pitch) {
  grid[AT * pitch + get_global_id(1)] = 1; // warning: uncoalesced-access
}
kernel void named_like_a_margin(global float *data, int halo_cells) {
  if (AT < halo_cells)
    data[AT * 16] = 1; // warning: uncoalesced-access
}
typedef struct {
  int origin;
  int sides[2];
} Window;
kernel void behind_a_member(global int *out, Window view) {
  if (AT < view.sides[0])
    out[view.origin + AT / 2] = AT; // warning: write-race: view.origin = 0
}

kernel void written_for_a_cpu(global const float *in, global float *out) {
  local float scratch[8];
  for (int k = 0; k < 8; ++k)
    scratch[k] = in[get_global_id(0) + k * 4096]; // note: launch-requirement: groups of 1
  out[get_group_id(0)] = scratch[3];
}
kernel void a_constant_guard_is_the_group(global float *rows) {
  if (get_global_id(0) >= 16)
    return;
  const float across = rows[15 - get_local_id(0)];
  barrier(CLK_GLOBAL_MEM_FENCE);
  rows[get_local_id(0)] = across;
}
kernel void guard_on_a_group_id_means_any_size(global const float *in, global float *out, int n) {
  const int i = get_group_id(0) * get_local_size(0) + get_local_id(0);
  const float early = in[i]; // warning: global-out-of-bounds
  if (i < n)
    out[i] = early;
}
kernel void last_stage_of_a_reduction(global const float *parts, global float *total) {
  const float sum = parts[get_global_id(0)];
  if (get_local_id(0) == 0)
    *total = sum; // note: launch-requirement: a global size of 256
}
