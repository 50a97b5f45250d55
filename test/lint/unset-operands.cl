// RUN: %verify --select correctness -cl-std=CL2.0 --global 256 --local 64 %s
kernel void added(global atomic_int *total) {
  int count;
  atomic_fetch_add_explicit(total, count, memory_order_relaxed); // error: uninitialized-private: 'count'
}
kernel void stored(global atomic_int *flags) {
  int state;
  atomic_store(flags + get_global_id(0), state); // error: uninitialized-private: 'state'
}
kernel void swapped_in(global int *slot) {
  int next;
  atomic_cmpxchg(slot, 0, next); // error: uninitialized-private: 'next'
}
kernel void all_set(global atomic_int *total, global int *slot) {
  int count = get_local_id(0);
  atomic_fetch_add_explicit(total, count, memory_order_relaxed);
  atomic_inc(slot);
}
