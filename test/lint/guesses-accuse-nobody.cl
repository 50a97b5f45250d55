// RUN: %verify --select correctness %s
// Each of these is right for the launch and the arguments that its host would use.
kernel void any_strides(global float *out, int across, int down, int along, int length) {
  int at = get_global_id(0) * across + get_global_id(1) * down;
  out[at] = across;
  for (int i = 1; i < length; ++i)
    out[at + i * along] = get_global_id(0);
}
kernel void window_per_item(global const float *in, global float *out, int side) {
  global float *next = out + side * side * (get_global_id(0) + get_global_id(1) * get_global_size(0));
  for (int j = 0; j < side; ++j)
    for (int i = 0; i < side; ++i)
      *next++ = in[get_global_id(0) + i];
}
kernel void groups_are_columns(global float *data, local float *column, int width) {
  int unused = get_local_id(0), y = get_local_id(1);
  int at = get_global_id(1) * width + get_global_id(0);
  column[y] = data[at]; // note: launch-requirement: groups of 1x16
  barrier(CLK_LOCAL_MEM_FENCE);
  data[at] = column[get_local_size(1) - 1 - y];
}
kernel void groups_are_flat(global float *out, int width) {
  int side = get_local_size(0);
  int y = get_group_id(1) * side + get_local_id(1) * 4;
  for (int j = 0; j < 4; ++j)
    out[(y + j) * width + get_global_id(0)] = get_local_id(1);
}
kernel void colours_from_a_mask(global float *plane, int width, uint mask) {
  int y = get_global_id(1), x = 2 * get_global_id(0) + (mask >> (y & 1) & 1);
  plane[y * width + x] = plane[(y + 1) * width + x];
}
typedef struct { int word[4]; } State;
kernel void length_from_memory(global State *state, global const int *length) {
  int first = state[get_global_id(0)].word[0];
  for (int i = 0; i < *length; i += 4)
    state[get_global_id(0)].word[i] = first + 1;
}
kernel void halo_read_then_written(global float *data, local float *near) {
  near[get_local_id(0)] = data[get_global_id(0) ^ 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = near[get_local_id(0) ^ 2];
}
kernel void tile_sets_the_group_size(global float *data) {
  local float tile[48];
  tile[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[0];
}
