// RUN: %verify --select correctness --local 64 %s
#define SUM(name, type)                      \
  kernel void name(global type *total) {     \
    *total += get_global_id(0);              \
  }
SUM(sum_ints, int) // error: write-race: 'sum_longs' comes from the same macro
SUM(sum_longs, long)

void wait_if_low(void) {
  if (get_local_id(0) < 8)
    barrier(CLK_LOCAL_MEM_FENCE); // error: barrier-divergence: called from here
}
kernel void first_caller(void) { wait_if_low(); }
kernel void second_caller(void) { wait_if_low(); }
