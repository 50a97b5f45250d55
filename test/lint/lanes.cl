// RUN: %verify --select divergent-branch,divergent-loop,idle-lanes,serial-kernel --local 256 --global 4194304 %s
kernel void short_arms(global float *data) {
  size_t at = get_global_id(0);
  data[at] = at & 1 ? data[at] + 1 : data[at] * 2;
}
kernel void switch_by_lane(global float *data) {
  float x = data[get_global_id(0)];
  switch (get_local_id(0) % 3) { // warning: divergent-branch
  case 0: for (int i = 0; i < 99; ++i) x = sin(x); break;
  case 1: for (int i = 0; i < 99; ++i) x = cos(x); break;
  default: for (int i = 0; i < 99; ++i) x = exp(-x);
  }
  data[get_global_id(0)] = x;
}
kernel void on_data(global float *data) {
  float x = data[get_global_id(0)];
  if (x > 0)
    for (int i = 0; i < 99; ++i) x = sin(x);
  data[get_global_id(0)] = x;
}
kernel void interleaved_tree(global float *data, local float *sum) {
  int lid = get_local_id(0);
  sum[lid] = data[get_global_id(0)];
  for (int reach = 1; reach < get_local_size(0); reach *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid % (2 * reach) == 0) // note: divergent-branch
      sum[lid] += sum[lid + reach];
  }
}
kernel void early_return_idles(global float *data) {
  if (get_local_id(0) >= 8) // warning: idle-lanes
    return;
  float x = data[get_global_id(0)];
  for (int i = 0; i < 99; ++i) x = sin(x);
  data[get_global_id(0)] = x;
}
kernel void first_item_of_all(global float *data) {
  if (get_global_id(0) == 0)
    for (int i = 1; i < 1000000; ++i) // warning: serial-kernel
      data[i] += data[i - 1];
}
kernel void triangle_is_nearly_even(global float *data) {
  float x = 0;
  for (int i = 0; i < get_global_id(0); ++i) x = sin(x);
  data[get_global_id(0)] = x;
}
