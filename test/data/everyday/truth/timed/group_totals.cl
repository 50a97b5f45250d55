// args: --global 16777216 --local 256
// buffers: in=16777216 totals=65536
// Adds each element to the total of its group.
kernel void group_totals(global const uint *in, global uint *totals) {
  atomic_add(totals + get_group_id(0), in[get_global_id(0)]);
}
