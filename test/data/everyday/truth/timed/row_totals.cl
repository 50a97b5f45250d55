// args: --global 8192,4096 --local 256,1 --arg w=8192
// buffers: in=33554432 totals=4096
// Adds each element to its row's total.
kernel void row_totals(global const uint *in, global uint *totals, int w) {
  int y = get_global_id(1);
  atomic_add(totals + y, in[y * w + get_global_id(0)]);
}
