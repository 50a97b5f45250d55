// args: --global 1048576 --local 256 --arg n=67108864
// buffers: in=67108864 total=1
// The same in integers, with an atomic for each work-item.
kernel void sum_atomic(global const uint *in, global uint *total, int n) {
  uint sum = 0;
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    sum += in[i];
  atomic_add(total, sum);
}
