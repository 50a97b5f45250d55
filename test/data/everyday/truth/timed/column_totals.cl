// args: --global 8192,4096 --local 256,1 --arg w=8192
// buffers: in=33554432 totals=1048576
// Adds each element to its column's total.
kernel void column_totals(global const uint *in, global uint *totals, int w) {
  int x = get_global_id(0);
  atomic_add(totals + x, in[get_global_id(1) * w + x]);
}
