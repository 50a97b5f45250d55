// args: --global 33554432 --local 256
// buffers: in=33554432 largest=1
// The same, with one for each work-item.
kernel void largest_per_item(global const uint *in, global uint *largest) {
  atomic_max(largest, in[get_global_id(0)]);
}
