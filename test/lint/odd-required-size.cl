// RUN: %verify --select correctness,redundant-barrier -DSTART=48 %s
// RUN: %verify --select correctness,redundant-barrier "-DSTART=get_local_size(0)/2" %s
#define ME get_local_id(0)
#define TREE(NAME, SIZE, FIRST, TEST)                                                              \
  kernel __attribute__((reqd_work_group_size(SIZE, 1, 1))) void NAME(global float *data) {         \
    local float part[SIZE];                                                                        \
    part[ME] = data[get_global_id(0)];                                                             \
    for (uint half_ = FIRST; half_ > 0; half_ /= 2) {                                              \
      barrier(CLK_LOCAL_MEM_FENCE);                                                                \
      if (ME < half_ && TEST)                                                                      \
        part[ME] += part[ME + half_];                                                              \
    }                                                                                              \
    if (ME == 0)                                                                                   \
      data[get_global_id(0)] = part[0];                                                            \
  }
TREE(halves, 96, START, true) // error: group-size-assumption: loses part
TREE(starts_at_a_power_of_two, 96, 64, ME + half_ < 96)
TREE(is_a_power_of_two, 128, 64, true)

kernel __attribute__((reqd_work_group_size(8, 8, 1))) void own_slot_twice(global float *data, int n) {
  local float tile[8][8];
  const int y = get_local_id(1);
  tile[y][ME] = 0;
  barrier(CLK_LOCAL_MEM_FENCE); // note: redundant-barrier
  if (ME < n)
    tile[y][ME] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(1) * get_global_size(0) + get_global_id(0)] = tile[ME][y];
}
kernel __attribute__((reqd_work_group_size(8, 8, 1))) void slot_shared_by_a_column(global float *data) {
  local float row[8];
  if (get_local_id(1) == 0)
    row[ME] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(1) * get_global_size(0) + get_global_id(0)] = row[ME];
}
