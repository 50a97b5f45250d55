// RUN: %verify --select atomic-contention --target nvidia-h100 --global 16777216 --local 256 %s
#define ID get_global_id(0)

kernel void one_total(global const uint *in, global uint *total) {
  atomic_add(total, in[ID]); // warning: atomic-contention: 8 operations of each group
}
// Over the launch there are many totals, but the groups that run together share a few.
kernel void total_of_each_row(global const uint *in, global uint *total) {
  atomic_add(total + ID / 8192, in[ID]); // warning: atomic-contention: 256 operations of each group
}
kernel void padded_totals(global const uint *in, global uint *total) {
  atomic_add(total + ID % 8 * 32, in[ID]); // warning: atomic-contention: 32 operations of each group
}
kernel void total_of_each_group(global const uint *in, global uint *total) {
  atomic_add(total + get_group_id(0), in[ID]); // note: atomic-contention
}
kernel void total_of_each_column(global const uint *in, global uint *total) {
  atomic_add(total + ID % 8192, in[ID]);
}
kernel void one_for_each_group(global const uint *in, global uint *total) {
  if (get_local_id(0) == 0)
    atomic_add(total, in[ID]);
}
